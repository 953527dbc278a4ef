/** For the report's parts, in a file of their own or in an element. */
export const REPORT_STYLES = /* css */ `
section { margin-top: 2.75rem; }
section:empty { display: none; }
h1, h2, h3 { margin: 0 0 0.4rem; font-family: var(--heading-font); font-weight: 600; line-height: 1.18; }
h2 { font-size: 1.35rem; }
h3 { margin-top: 1.75rem; font-size: 1.05rem; }
p, ul { max-width: 46rem; margin: 0 0 0.75rem; }
p, li, h1, h2, b { overflow-wrap: anywhere; }
ul { padding-left: 1.1rem; }
b { font-weight: 620; }
small, .small, .key { color: var(--muted); font-size: 0.85rem; }
small { display: block; font-size: 0.76rem; font-weight: 400; }
.small { margin: 0.6rem 0 0; }

.verdict { display: flex; flex-wrap: wrap; align-items: start; gap: 0.75rem 3rem; margin-top: 1.5rem; }
.verdict > div { flex: 8 1 26rem; min-width: 0; }
.verdict h2 { margin-bottom: 0.8rem; font-size: clamp(1.45rem, 3.6vw, 1.9rem); text-wrap: balance; }
.verdict > .incomplete { padding: 1rem 1.25rem 0.25rem; border: 2px dashed var(--ink); border-radius: 0.75rem; }
.verdict li { margin-bottom: 0.25rem; }
.verdict li::marker { color: var(--still-right); }
.verdict > .cases {
  flex: 1 1 16rem; padding: 1rem 1.25rem 1.25rem; border: 1px solid var(--rule);
  border-radius: 0.75rem; background: var(--surface);
}
.cases dl { display: grid; grid-template-columns: 1fr 1fr; gap: 0.75rem 1rem; margin: 0 0 1rem; }
.cases dt { color: var(--muted); font-size: 0.85rem; white-space: nowrap; }
.cases dd { margin: 0; font-size: 1.6rem; font-weight: 600; line-height: 1.15; }
.cases .newlyWrong dd { color: var(--newly-wrong); }
.cases .fixed dd { color: var(--fixed); }
.split { display: flex; gap: 2px; height: 0.6rem; }
.split i { flex-basis: 2px; border-radius: 1px; background: var(--still-right); }
.split .fixed { background: var(--fixed); }
.split .newlyWrong { background: var(--newly-wrong); }
.split .stillWrong { background: var(--still-wrong); }

.slices { margin: 0; padding: 0; list-style: none; }
.slices li { display: flex; flex-wrap: wrap; align-items: center; gap: 0 2rem; border-top: 1px solid var(--rule); }
.slices li > div { flex: 1 1 19rem; min-width: 0; line-height: 1.35; }
.slices li > div:first-child { padding: 0.6rem 0; }
.rate { display: flex; align-items: center; gap: 1rem; }
.rate > :last-child { min-width: 5rem; text-align: right; }
.track { position: relative; flex: 1; height: 3.4rem; }
.track i { position: absolute; top: 50%; translate: 0 -50%; }
.usual { width: 1px; height: 100%; background: var(--still-wrong); }
.reach { height: 2px; background: var(--newly-wrong); }
.track .dot { width: 0.7rem; height: 0.7rem; border-radius: 50%; background: var(--newly-wrong); translate: -50% -50%; }
.split i, .track i { print-color-adjust: exact; }

.scrolls {
  overflow-x: auto;
  background:
    linear-gradient(to left, var(--paper) 50%, transparent) right / 2.5rem 100% no-repeat local,
    linear-gradient(to left, var(--still-right), transparent) right / 0.7rem 100% no-repeat;
}
table { width: 100%; border-collapse: collapse; font-size: 0.92rem; line-height: 1.3; }
th, td { padding: 0.45rem 0 0.45rem 1.1rem; text-align: right; white-space: nowrap; }
th { font-weight: 550; }
thead th { max-width: 12rem; overflow: hidden; color: var(--muted); font-size: 0.8rem; text-overflow: ellipsis; }
tbody tr { border-top: 1px solid var(--rule); }
tr > :first-child { padding-left: 0; text-align: left; }
.scores { max-width: 56rem; }
.scores tbody th { min-width: 7rem; white-space: normal; }
.scores td { vertical-align: top; }
.why { max-width: 11rem; margin-left: auto; white-space: normal; }
.understood { max-width: 46rem; }
.understood .scrolls { margin-top: 0.75rem; }
.understood td small { display: inline; margin-left: 0.4rem; }
.rows { font-size: 0.82rem; }
.rows :is(th, td) { padding-block: 0.3rem; }

.scrolls + :is(.scrolls, .price) { margin-top: 1.25rem; }
.outcome { font-size: 1.05rem; }
.rule { padding: 0.7rem 1rem; border-left: 3px solid var(--fixed); background: var(--surface); }
@media (width < 36rem) {
  .scores th small { display: none; }
  .scores thead small { display: block; }
  .scores :is(td, thead th) { padding-left: 0.7rem; }
  .understood td small { display: block; }
  .track { height: 1.6rem; }
  .rate { padding-bottom: 0.5rem; }
}`;

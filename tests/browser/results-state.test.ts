import { recoveryString } from "consonance";
import { csvParse } from "d3-dsv";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { downloadAfter } from "../support/browsers.js";
import { asksBeforeLeaving } from "../support/participant.js";
import { played } from "../support/records.js";
import { expectTally, file } from "../support/results.js";
import {
  button,
  downloadFrom,
  dropFiles,
  expectAccessible,
  PHONE,
  useSite,
} from "../support/site.js";
import { stored } from "../support/stored.js";

const site = useSite();

/** Accepting all four rounds earns 132, and computing them 60, whatever Marvin says. */
const STUDY = {
  name: "Small",
  currency: "EUR",
  phases: [
    {
      rounds: 4,
      accuracy: 0.75,
      payoff: { acceptRight: 33, acceptWrong: 33, computeRight: 15, computeWrong: 15 },
    },
  ],
};
const OTHER = { ...STUDY, name: "Other", seed: 2 };

const run = (id, options = {}, study = STUDY) =>
  played(study, id, { id: `code-${id}`, ...options });
const recordFiles = async (ids, study = STUDY) =>
  Promise.all([...ids].map(async (id) => file(`${id}.json`, await run(id, {}, study))));
const add = (page, files) => page.getByLabel("Add files").setInputFiles(files);
const says = (page, text) => page.getByText(text).first().waitFor();

async function openWith(ids, { study = STUDY, ...options } = {}) {
  const page = await site.open("results/", options);
  await add(page, [file("study.json", study), ...(await recordFiles(ids, study))]);
  await expectTally(page, "finished", ids.length);
  return page;
}

async function bonusList(page, summary) {
  await says(page, summary);
  return downloadFrom(page, button(page, "Download the bonus list"));
}

async function paste(page, text) {
  const box = page.getByLabel("whole message");
  if (!(await box.isVisible())) await page.getByText("Paste recovery strings").click();
  await box.fill(text);
  await button(page, "Add the text").click();
  return box;
}

async function withdraw(page, text) {
  await page.getByLabel("Ids or withdrawal codes").fill(text);
  await button(page, "Withdraw them").click();
}

async function reload(page) {
  await expect.poll(() => asksBeforeLeaving(page)).toBe(false);
  await page.reload();
}

const savedState = async (page) =>
  JSON.parse(await downloadFrom(page, button(page, "Save as a file")));

test("each batch pays what is due less what was paid, through reloads, and no list counts twice", async () => {
  const page = await openWith("abc");
  await add(page, [file("d-part.json", await run("d", { rounds: 2 }))]);
  await expectTally(page, "started", 4);
  await page.getByText("Each participant", { exact: true }).click();
  await page.getByLabel("Exclude a").check();
  await page.getByLabel("Do not pay b").check();
  const first = await bonusList(page, "€2.64 for 2 participants");
  expect(first).toBe("a,1.32\nc,1.32\n");

  await says(page, "Have you paid it?");
  await reload(page);
  await says(page, "Drop 4 files again");
  expect(await page.locator(".missing code").allTextContents()).toEqual([
    "a.json",
    "b.json",
    "c.json",
    "d-part.json",
  ]);
  await add(page, await recordFiles("abcd"));
  await expectTally(page, "analysed", 3);
  await says(page, "First say whether you paid the last download");
  expect(await button(page, "Download the bonus list").isDisabled()).toBe(true);
  await button(page, "Mark as paid").dblclick();
  expect(await bonusList(page, "€1.32 for 1 participant")).toBe("d,1.32\n");

  await dropFiles(page, { "first.csv": first });
  await says(page, "first.csv is already counted as paid");
  // As a German spreadsheet saves it.
  await dropFiles(page, { "second.csv": "\uFEFFd;1,32\r\n" });
  await says(page, "Nobody is on the list.");
  await says(page, "€3.96 paid");
  expect(await button(page, "Mark as paid").count()).toBe(0);
  const accounts = csvParse(await downloadFrom(page, button(page, "Every id’s account")));
  expect(accounts.map(({ status }) => status)).toEqual([
    "settled",
    "omitted",
    "settled",
    "settled",
  ]);

  await button(page, "Unmark bonuses-1-EUR.csv").click();
  await says(page, "€2.64 for 2 participants");
  await button(page, "Undo").click();
  await says(page, "Nobody is on the list.");
});

test("an id that finished twice is flagged, and paid the lower bonus until a run is chosen", async () => {
  const page = await openWith("a", { viewport: PHONE });
  await add(page, [
    file("again.json", await run("a", { id: "again", startedAt: 2, choose: () => "compute" })),
  ]);
  await says(page, "1 id finished more than once");
  expect(await bonusList(page, "€0.60 for 1 participant")).toBe("a,0.60\n");
  await button(page, "Mark as paid").click();
  await page.getByLabel("The run that counts for a").selectOption({ index: 2 });
  expect(await bonusList(page, "€0.72 for 1 participant")).toBe("a,0.72\n");
  await expectAccessible(page);
});

test("a second, lower run is named as the cause of an overpayment", async () => {
  const page = await openWith("ab");
  await dropFiles(page, { "paid.csv": "a,1.32\nb,2.00\n" });
  await add(page, [file("again.json", await run("a", { id: "again", choose: () => "compute" }))]);
  const ids = (group) => page.locator(`.accounts .${group} code`).allTextContents();
  await expect.poll(() => ids("other-run")).toEqual(["a"]);
  expect(await ids("overpaid")).toEqual(["b"]);
  await says(page, "To count the run that you paid, choose it above.");
});

test("a refused list is no export, and its reason stays until it is mended", async () => {
  const page = await openWith("ab");
  const addPaid = (text) =>
    page.getByLabel("Add a list that you paid").setInputFiles([file("paid.csv", text)]);
  const alerts = () => page.getByRole("alert").allTextContents();
  const refusal = (name) =>
    expect.stringMatching(`^${name} was not counted as paid. .*line [^?]*$`);
  await addPaid("Participant id,Status,Note\na,APPROVED,x\n");
  await expect.poll(alerts).toEqual([refusal("paid.csv")]);
  expect(await page.locator(".messages button").allInnerTexts()).toEqual(["Dismiss"]);

  await dropFiles(page, { "unclear.csv": "who,what\na,oops\n" });
  await button(page, "who").click();
  await says(page, "Read unclear.csv as the recruiter’s export");
  await expect.poll(alerts).toEqual([refusal("paid.csv"), refusal("unclear.csv")]);
  await addPaid("a,1.32\n");
  await says(page, "€1.32 for 1 participant");
  expect(await alerts()).toEqual([refusal("unclear.csv")]);
});

test("only a typed withdrawal can be removed, and the withdrawn are never missing", async () => {
  const page = await openWith("ab");
  await add(page, [file("p.json", await run("p", { rounds: 2, state: "withdrawn" }))]);
  await expectTally(page, "withdrew", 1);
  await withdraw(page, "code-a\ncode-p\nQ");
  await expectTally(page, "withdrew", 2);
  const removable = await page.locator(".withdrawals li:has(button) code").allTextContents();
  expect(removable).toEqual(["Q", "code-a"]);

  await dropFiles(page, {
    "paid.csv": "a,1.32\np,0.66\n",
    "export.csv": "Submission id,Participant id,Status\n1,a,x\n2,b,x\n3,p,x\n4,q,x\n5,z,x\n",
  });
  await says(page, "Against the recruiter’s export");
  await reload(page);
  await add(page, await recordFiles("b"));
  await expectTally(page, "finished", 1);
  const ids = (list) => page.locator(`.bonuses .${list} code`).allTextContents();
  await expect.poll(() => ids("only-recruited")).toEqual(["z"]);
  expect([await ids("withdrawn"), await ids("no-record")]).toEqual([["a", "p"], []]);
});

test("a recruiter's export is compared with the records, and a damaged list never passes for one", async () => {
  const page = await site.open("results/");
  await dropFiles(page, {
    "export.csv": "Submission id,Participant id,Status\n1,a,APPROVED\n2,z,APPROVED\n",
  });
  await add(page, [file("study.json", STUDY), ...(await recordFiles("ab"))]);
  await expectTally(page, "finished", 2);
  const ids = (list) => page.locator(`.${list} code`).allTextContents();
  await expect.poll(() => ids("only-in-records")).toEqual(["b"]);
  expect(await ids("only-recruited")).toEqual(["z"]);

  await dropFiles(page, { "more.csv": "who,where,when\nb,Bonn,today\n" });
  await button(page, "who").click();
  await expect.poll(() => ids("only-in-records")).toEqual([]);

  await dropFiles(page, { "paid.csv": "participant,amount\na,1.32\nb,oops\n" });
  await says(page, /paid.csv was not counted as paid.*not a bonus list: line 3/);
  await says(page, "€2.64 for 2 participants");
  await expectAccessible(page);
});

test("the withdrawn are paid, leave the figures, and have no answers kept once they are paid", async () => {
  const page = await openWith("ab");
  const own = await run("p", { rounds: 2, state: "withdrawn" });
  await add(page, [file("p-part.json", await run("p", { rounds: 1 }))]);
  await paste(page, `I withdrew. ${await recoveryString(own)} Thanks`);
  await withdraw(page, "code-a\ncode-typo");
  await expectTally(page, "withdrew", 2);
  await expectTally(page, "finished", 1);
  expect(
    await page.locator(".withdrawals li", { hasText: "matches no record" }).allTextContents(),
  ).toEqual([expect.stringContaining("code-typo")]);
  const toDelete = csvParse(await downloadFrom(page, button(page, "The files to delete")));
  expect(toDelete.map(({ file, paid }) => [file, paid])).toEqual([
    ["a.json", "false"],
    ["p-part.json", "false"],
  ]);
  const dataSet = unzipSync(await downloadFrom(page, button(page, "Download the data set"), null));
  const [, people] = Object.entries(dataSet).find(([name]) => /level-participant/.test(name));
  expect(csvParse(strFromU8(people))).toHaveLength(1);

  expect(await bonusList(page, "for 3 participants")).toBe("a,1.32\nb,1.32\np,0.66\n");
  expect((await savedState(page)).pasted).toHaveLength(1);
  const pastedCount = async () => (await savedState(page)).pasted.length;
  await button(page, "Mark as paid").click();
  await expect.poll(pastedCount).toBe(0);
  await button(page, "Undo").click();
  await expect.poll(pastedCount).toBe(1);
  await button(page, "Mark as paid").click();
  await expect.poll(pastedCount).toBe(0);

  // The only record that said "withdrawn" is gone, and a stray checkpoint does not bring them back.
  await reload(page);
  await says(page, "Drop 1 file again");
  await add(page, [
    ...(await recordFiles("b")),
    file("p-part.json", await run("p", { rounds: 1 })),
  ]);
  await expectTally(page, "withdrew", 1);
  await expectTally(page, "started", 1);
  expect(await page.getByText("matches no record").count()).toBe(1);
});

test("two tabs keep each other's payments and decisions", async () => {
  const page = await openWith("abc");
  const second = await page.context().newPage();
  await second.goto(site.url("results/"));
  await says(second, "Drop 3 files again");
  await Promise.all([
    dropFiles(page, { "a.csv": "a,1.32\n" }),
    dropFiles(second, { "b.csv": "b,1.32\n" }),
  ]);
  for (const tab of [page, second]) await says(tab, "€2.64 paid");
  await button(second, "Undo").click();
  await says(page, "€2.64 for 2 participants");

  await button(second, "Erase from this browser").click();
  await button(second, "Erase it").click();
  await says(page, "erased in another tab");
  await reload(page);
  await says(page, "This is a sample");
  expect(await page.getByText("Saved in this browser").count()).toBe(0);
  await button(second, "Undo").click();
  await says(second, "€1.32 paid");
});

test("a version 1 state opens by a drop, twice over, and saves as it came", async () => {
  const state = stored("results-state-1");
  const page = await site.open("results/");
  for (const name of ["mine.json", "copy.json"]) {
    await dropFiles(page, { [name]: JSON.stringify(state) });
    await says(page, `Added the state in ${name}`);
  }
  await expectTally(page, "finished", 1);
  await says(page, "€1.32 paid");
  expect(await savedState(page)).toMatchObject(state);
  await dropFiles(page, { "cut.json": JSON.stringify(state).slice(0, -40) });
  expect(await page.getByRole("alert").textContent()).toContain("cut.json was not opened");
});

test("the same zip keeps the exclusions, and neither another study nor Start again loses anything", async () => {
  const zipOf = (study) =>
    file("site.zip", zipSync({ "study.json": strToU8(JSON.stringify(study)) }));
  const page = await openWith("ab");
  await page.getByText("Each participant", { exact: true }).click();
  await page.getByLabel("Exclude a").check();
  await add(page, [zipOf(STUDY), ...(await recordFiles("c"))]);
  await expectTally(page, "finished", 3);
  await expectTally(page, "analysed", 2);

  await add(page, [zipOf(OTHER), ...(await recordFiles("x", OTHER))]);
  await says(page, "is another study");
  await expectTally(page, "finished", 3);
  await button(page, "Open the other study").click();
  await expectTally(page, "finished", 1);
  await button(page, "Undo").click();
  await expectTally(page, "analysed", 2);

  await button(page, "Start again").click();
  await says(page, "This is a sample");
  await button(page, "Open Small").click();
  await add(page, await recordFiles("ab"));
  await expectTally(page, "analysed", 1);
  await page.goto(site.url("design/"));
  await page.goBack();
  await says(page, "Small");
});

test("a cut recovery string stays in the box with its reason, and a whole one is saved", async () => {
  const page = await openWith("a");
  const [whole, other] = await Promise.all(
    ["p", "q"].map(async (id) => recoveryString(await run(id))),
  );
  const cut = other.slice(0, -30);
  const box = await paste(page, `One: ${whole}\nTwo: ${cut}`);
  expect(await page.getByRole("alert").textContent()).toContain("cut short");
  expect(await box.inputValue()).toBe(cut);
  expect(await asksBeforeLeaving(page)).toBe(true);
  await box.fill("");
  await reload(page);
  await says(page, "(1 saved)");
  await expectTally(page, "finished", 1);
});

test("a list in points does not pass for money", async () => {
  const page = await openWith("a", { study: { ...STUDY, currency: "points" } });
  await says(page, "132 pts for 1 participant");
  await says(page, "in points, not money");
  const { name, bytes } = await downloadAfter(page, () =>
    button(page, "Download the bonus list").click(),
  );
  expect([name, String(bytes)]).toEqual(["bonuses-1-points.csv", "participant,points\na,132\n"]);
  expect(await page.locator(".report").innerText()).not.toMatch(/[$€¢]|cents/);
});

test("where storage is blocked the page works, says so, and asks before anything is lost", async () => {
  const block = () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("Blocked.", "SecurityError");
    };
  };
  const page = await openWith("ab", { prepare: (page) => page.addInitScript(block) });
  await says(page, "not saving your work");
  await bonusList(page, "for 2 participants");
  await button(page, "Mark as paid").click();
  expect((await savedState(page)).batches).toMatchObject([{ isPaid: true }]);
  expect(await asksBeforeLeaving(page)).toBe(true);
  await button(page, "Start again").click();
  await says(page, "Close the study anyway?");
});

import { replay } from "consonance";
import { expect, test } from "vitest";
import { takePart } from "../support/participant.js";
import { ARM_CODES, CODES, lastRecord, milestones, useStudies } from "../support/study.js";

const { publish } = useStudies();

test("a participant goes from consent to Prolific's code, and every checkpoint arrives", async () => {
  const { pipe, study, open } = await publish();
  const page = await open(`?arm=${ARM_CODES.incompatible}&PROLIFIC_PID=secret-id`);
  const rule = [
    [
      { feature: "shape", value: "circle" },
      { feature: "size", value: "small" },
    ],
    [{ feature: "texture", value: "solid" }],
  ];
  const { actions, ...end } = await takePart(page, study, {
    choose: ({ round }) => (round % 2 ? "accept" : "compute"),
    report: { rule, text: "Small circles" },
  });
  const link = `https://app.prolific.com/submissions/complete?cc=${CODES.complete}`;
  expect(end).toEqual({ screen: "complete", code: CODES.complete, link });

  await expect.poll(() => milestones(pipe)).toEqual(["0 playing", "2 playing", "4 complete"]);
  const record = lastRecord(pipe);
  expect(record.rounds.map(({ action }) => action)).toEqual(actions);
  expect(record.session).toMatchObject({ kind: "real", checkTries: 1, gaps: [] });
  expect(record.session.report).toEqual({ rule, unsure: false, text: "Small circles" });
  const played = { participant: "secret-id", arm: "incompatible", done: true };
  expect(await replay(study, record)).toMatchObject(played);
  expect([...pipe.files.keys()].join()).not.toContain("secret-id");
  expect(pipe.requests.filter(({ headers }) => headers.referer ?? headers.cookie)).toEqual([]);
});

import { expect, test } from "vitest";
import { finish, press, screen, takePart } from "../support/participant.js";
import { expectAccessible } from "../support/site.js";
import { expectNoCode, storedKeys, useStudies, withCounter } from "../support/study.js";

const { site, publish } = useStudies();

test("a preview needs no id, stores and sends nothing, and gives no code", async () => {
  const { pipe, study, open } = await publish(withCounter);
  const page = await open("?preview");
  expect(await takePart(page, study)).toMatchObject({ screen: "complete", code: null, link: null });
  expect(await page.getByRole("status").textContent()).toContain("This is a preview");
  expect([pipe.requests, await storedKeys(page)]).toEqual([[], []]);
  await expectNoCode(page);
  await expectAccessible(page);
});

test("in a frame it shows what its parent asks for, and leaves the focus and scrolling alone", async () => {
  const { pipe, study } = await publish(withCounter);
  const body = `<script>onmessage = ({ data }) => (window.heard = data.type)</script>
    <input autofocus><iframe src="../play/?preview=frame" style="display: block; margin-top: 200vh" height="700" width="700"></iframe>`;
  const prepare = (page) =>
    page.route("**/host/", (route) => route.fulfill({ contentType: "text/html", body }));
  const page = await site.open("host/", { prepare, allow: [pipe.url] });
  await page.waitForFunction("window.heard === 'consonance-ready'");
  const frame = page.frames()[1];
  const show = (message, from = page) =>
    from.evaluate(
      (data) => top.frames[0].postMessage({ type: "consonance-preview", ...data }, "/"),
      { study, ...message },
    );

  for (const name of ["consent", "instructions", "check", "game", "report", "debrief"]) {
    await show({ screen: name, arm: "incompatible" });
    await screen(frame, name).waitFor();
    if (name === "game") await frame.getByText("Do you trust him").waitFor();
    if (name === "report") expect(await frame.getByRole("combobox").count()).toBe(4);
  }
  await show({ screen: "game", round: 3 });
  await frame.getByText("Round 3 of 4", { exact: true }).waitFor();
  const bare = { ...study, questions: [], askForRule: false, texts: {} };
  await show({ screen: "check", study: bare });
  await frame.getByText("Round 1 of 4", { exact: true }).waitFor();
  await show({ screen: "report", study: bare });
  await screen(frame, "complete").waitFor();
  await show({ study: { phases: [{ accuracy: 80 }] } });
  await screen(frame, "broken").waitFor();
  await show({ screen: "debrief", study: { ...study, texts: { debrief: "Newer words" } } });
  await frame.getByText("Newer words").waitFor();
  expect(await page.evaluate("[document.activeElement.tagName, scrollY]")).toEqual(["INPUT", 0]);

  await show({ screen: "consent" }, frame);
  await press(frame, "Finish");
  expect(await finish(frame)).toEqual({ screen: "complete", code: null, link: null });
  expect([pipe.requests, await storedKeys(page)]).toEqual([[], []]);
});

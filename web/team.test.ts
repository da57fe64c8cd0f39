import { connect } from "node:net";
import { expect, test } from "vitest";
import { agreement, conflicts } from "../src/evaluation/agreement.ts";
import { listAnnotators } from "../src/labels/annotators.ts";
import { exportLabels } from "../src/labels/files/export-labels.ts";
import { listGuests } from "../src/labels/guests.ts";
import { addLabel } from "../src/labels/record.ts";
import { openTab, soon, startWorkbench, visit } from "../test/browser.fixture.ts";
import { travelStudy } from "../test/study.fixture.ts";

function isListening(host, port) {
  return new Promise((resolve) => {
    const socket = connect(port, host, () => resolve(Boolean(socket.end()))).on("error", () => resolve(false));
  });
}

test("an owner and a guest keep their own names, and settle conflicts without overwriting each other", async () => {
  const { project, books } = await travelStudy(24);
  const { address } = await startWorkbench(project.folder, "--port", "0", "--share", "127.0.0.1");
  // On Linux this second loopback address is answered only by a server that listens on every network.
  expect(await isListening("127.0.0.2", new URL(address).port)).toBe(false);
  const owner = await visit(address);
  const { page, press, see, click } = owner;
  const last = () => exportLabels(project, "travel").at(-1);

  // The name that the owner is asked for goes to her earlier verdicts too.
  await owner.shown();
  await press("y");
  await see("Yes, saved");
  await page.getByLabel("What is your name?").fill("Reader A");
  await press("Enter");
  await page.getByRole("button", { name: "Reader A" }).waitFor();
  expect(listAnnotators(project)).toEqual([{ name: "Reader A", labels: 4 }]);

  addLabel(project, "travel", { id: books[5].id, verdict: "no", annotator: "Reader E" });
  await click("Team", "link");
  const invite = async (name) => {
    await page.getByLabel("A guest’s name").fill(name);
    await click("Make a link");
  };
  await invite("reader a");
  await see("is the owner's name");
  await invite("Reader E");
  await see("has given verdicts already");
  for (const name of ["Reader C", "Reader D", "Reader B"]) {
    await invite(name);
    await see(`The link for ${name}`);
  }
  const link = await page.getByLabel("The link for Reader B").inputValue();
  await owner.expectAccessible();
  const revoke = page.getByRole("button", { name: "Revoke the link of Reader C" });
  await owner.doubleClick(revoke, () => revoke.waitFor({ state: "detached" }));

  // Trying the guest's link leaves new tabs to the owner.
  const guest = await openTab(page.context(), link);
  await guest.page.getByRole("button", { name: "Reader B" }).waitFor();
  const fresh = await openTab(page.context(), new URL(address).origin);
  await soon(() => fresh.page.locator(".top-bar .name").textContent()).toBe("Reader A");
  await fresh.page.close();
  expect(listGuests(project).filter(({ revoked }) => revoked)).toMatchObject([{ annotator: "Reader C" }]);

  // No counter tells the guest that she has disagreed.
  await guest.open("/review?queue=second");
  const disputed = [];
  while (disputed.length < 2) {
    const id = await guest.shown();
    if (id !== books[5].id) disputed.push(id);
    await guest.press(id === books[5].id ? "s" : "n");
  }
  await guest.see("Second opinion 3");
  expect(await guest.page.locator(".queue-tabs").textContent()).not.toMatch(/Conflicts|found/);
  expect(last()).toMatchObject({ annotator: "Reader B", label: "no" });
  const figures = agreement(project, "travel");

  // Both have a conflict open. The slower one's verdict is refused, though her page had not heard of the decision.
  for (const tab of [owner, guest]) {
    await tab.open(`/review?id=${disputed[0]}`);
    await tab.shown();
    await tab.see("Talk it over");
  }
  await guest.page.route("**/api/details*", (route) => route.abort());
  await press("y");
  await see("Yes, saved");
  await guest.press("n");
  await guest.see("Meanwhile Reader A has recorded the joint decision");
  expect(last()).toMatchObject({ label: "yes", joint: "yes" });
  await guest.page.unrouteAll();
  await guest.click("Discard");

  // Changing it takes a second step, and is a joint decision again.
  await see("Joint decision");
  await press("n");
  await click("Change it");
  await see("No, saved");
  expect(last()).toMatchObject({ label: "no", joint: "yes" });
  expect(conflicts(project, "travel").map(({ id }) => id)).toEqual([disputed[1]]);
  expect(agreement(project, "travel")).toEqual(figures);

  await guest.press("5");
  await guest.see("24 items");
  expect(await guest.page.locator("main button, main summary").count()).toBe(0);
  await press("4");
  await click("Revoke the link of Reader B");
  await guest.see("This link does not open the project");
  await guest.expectAccessible();
});

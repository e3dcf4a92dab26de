// Starts the playground.

import { CheckView } from "./check-view";
import { isShortcut, onClick } from "./controls";
import { onDrop } from "./disk";
import { EditView } from "./edit-view";
import { Stopped } from "./engine";
import { Files } from "./files";
import { showHelp } from "./help";
import { holdsFiles } from "./link";
import { notify } from "./notice";
import { connectThemeSwitch, startLanguage } from "./player";
import { PromptView } from "./prompt-view";
import { ReplayChannel } from "./replay";
import { browserStore } from "./storage";
import { currentView, followAddress, onViewChange, showView } from "./views";

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (!(event.reason instanceof Stopped)) notify(String(event.reason));
});
startLanguage();
connectThemeSwitch(browserStore.get("theme"), (theme) => browserStore.set("theme", theme));
onClick("help", async () => showHelp());
for (const id of ["rules", "check-rules"]) onClick(id, async () => showHelp("rules"));

const files = new Files();
const replays = {
  edit: new ReplayChannel(),
  prompt: new ReplayChannel(),
  check: new ReplayChannel(),
};
const edit = new EditView(files, replays.edit);
const prompt = new PromptView(files, replays.prompt, edit.findLine);
const check = new CheckView(replays.check);

onViewChange((view) => {
  replays[view].activate();
  if (view === "prompt") void prompt.appear();
});

onDrop(async (dropped, target) => {
  if (currentView() === "check") return check.takeDrop(dropped, target);
  showView("edit");
  return edit.menu.openFromDisk(dropped);
});

function takeShortcut(event: KeyboardEvent): void {
  const view = currentView();
  if (isShortcut(event, "Enter") && view !== "prompt") void { edit, check }[view].run();
  else if (isShortcut(event, "s") && view === "edit") void edit.menu.save();
  else return;
  event.preventDefault();
  event.stopPropagation();
}
addEventListener("keydown", takeShortcut, { capture: true });

function takeAddress(): void {
  const fragment = location.hash;
  if (holdsFiles(fragment)) {
    // A reload must show the user's later changes, not the link's files again.
    history.replaceState(null, "", "#edit");
    void edit.menu.openLink(fragment);
  }
  followAddress();
}
addEventListener("hashchange", takeAddress);
takeAddress();

// The Help button, which shows what `:help` does at the prompt.

import { Engine } from "./engine";
import { ask, textField } from "./notice";
import { nodesOf } from "./output";
import { html } from "./player";

const OVERVIEW = ["statements", "functions"];

export async function showHelp(): Promise<void> {
  const [engine, field] = [new Engine(), textField("A statement or a function to look up", "")];
  field.placeholder = "A name, such as WAIT or foes";
  try {
    for (;;) {
      const output = html("div", { class: "output", tabindex: 0, role: "group" });
      output.ariaLabel = "Explanation";
      for (const topic of field.value.trim() ? [field.value] : OVERVIEW) {
        await engine.ask({ kind: "enter", text: `:help ${topic}` }, new Map(), (passage) => {
          output.append(...nodesOf(passage));
        });
      }
      if ((await ask("Help", [field, output], ["Look up"], "Close")) === undefined) return;
    }
  } finally {
    engine.stop();
  }
}

// The Help button, which shows what `:help` does at the prompt.

import { Engine } from "./engine";
import { ask, textField } from "./notice";
import { nodesOf } from "./output";
import { html, t } from "./player";

const OVERVIEW = ["statements", "functions"];

export async function showHelp(topic = ""): Promise<void> {
  const [engine, field] = [
    new Engine(),
    textField(t("A statement or a function to look up"), topic),
  ];
  field.placeholder = t("A name, such as WAIT or foes");
  try {
    for (;;) {
      const output = html("div", { class: "output", tabindex: 0, role: "group" });
      output.ariaLabel = t("Explanation");
      for (const name of field.value.trim() ? [field.value] : OVERVIEW) {
        await engine.ask({ kind: "enter", text: `:help ${name}` }, new Map(), (passage) => {
          output.append(...nodesOf(passage));
        });
      }
      const choice = await ask(
        t("Help"),
        [field, output],
        [t("Look up"), t("The three problems")],
        t("Close"),
      );
      if (choice === undefined) return;
      if (choice === 1) field.value = "rules";
    }
  } finally {
    engine.stop();
  }
}

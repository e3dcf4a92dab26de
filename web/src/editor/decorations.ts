// The colours of the lines in sight, and the hints beside them.

import { type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from "@codemirror/view";

import { html } from "../player";
import type { Answers } from "../protocol";
import { extentOf, offsetOf, positionAt } from "./setup";

/** The lines count from 0. */
type Decorate = (first: number, last: number) => Promise<Answers["decorate"] | undefined>;

class Hint extends WidgetType {
  constructor(readonly text: string) {
    super();
  }

  override eq(other: Hint): boolean {
    return other.text === this.text;
  }

  override ignoreEvent(): boolean {
    return false;
  }

  toDOM(): HTMLElement {
    return html("span", { class: "hint" }, this.text);
  }
}

const replaceAll = StateEffect.define<DecorationSet>();

/** The old ones move with the text until new ones come. */
const shown = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) =>
    effects.find((effect) => effect.is(replaceAll))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

function decorationsOf(text: Text, { colours, hints }: Answers["decorate"]): DecorationSet {
  const marks = colours.flatMap(([range, kind]) => {
    const { from, to } = extentOf(text, range);
    return from < to ? Decoration.mark({ class: `token-${kind}` }).range(from, to) : [];
  });
  const widgets = hints.map(([position, hint]) =>
    Decoration.widget({ widget: new Hint(hint), side: 1 }).range(offsetOf(text, position)),
  );
  return Decoration.set([...marks, ...widgets], true);
}

export function decorations(decorate: Decorate): Extension {
  const plugin = ViewPlugin.define((view) => {
    const status = { isAsking: false, isDestroyed: false };
    /** One request at a time, however fast the user types. */
    const refresh = async (): Promise<void> => {
      if (status.isAsking) return;
      status.isAsking = true;
      // By then the update is over, and the files hold its text.
      await Promise.resolve();
      const [text, { from, to }] = [view.state.doc, view.viewport];
      const asked = decorate(positionAt(text, from).line, positionAt(text, to).line);
      const answer = await asked.finally(() => (status.isAsking = false));
      if (status.isDestroyed) return;
      if (view.state.doc === text) {
        const effects = replaceAll.of(answer ? decorationsOf(text, answer) : Decoration.none);
        const hasScrolled = view.viewport.from !== from || view.viewport.to !== to;
        view.dispatch({ effects });
        if (!hasScrolled) return;
      }
      await refresh();
    };
    void refresh();
    return {
      update({ docChanged, viewportMoved }: ViewUpdate): void {
        if (docChanged || viewportMoved) void refresh();
      },
      destroy(): void {
        status.isDestroyed = true;
      },
    };
  });
  return [shown, plugin];
}

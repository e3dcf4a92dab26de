// Which of the three views is on show. The address says so, so that Back and reload work.

const VIEWS = ["edit", "prompt", "check"] as const;

export type ViewName = (typeof VIEWS)[number];

const listeners: ((view: ViewName) => void)[] = [];
let shown: ViewName | undefined;

export function currentView(): ViewName {
  return VIEWS.find((view) => location.hash === `#${view}`) ?? "edit";
}

export function onViewChange(listener: (view: ViewName) => void): void {
  listeners.push(listener);
}

export function showView(view: ViewName): void {
  if (view !== currentView()) location.hash = view;
  followAddress();
}

export function followAddress(): void {
  const view = currentView();
  if (view === shown) return;
  shown = document.body.dataset.shown = view;
  for (const part of document.querySelectorAll<HTMLElement>("[data-view]")) {
    part.hidden = part.dataset.view !== view;
  }
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.ariaCurrent = link.hash === `#${view}` ? "page" : null;
  }
  for (const listener of listeners) listener(view);
}

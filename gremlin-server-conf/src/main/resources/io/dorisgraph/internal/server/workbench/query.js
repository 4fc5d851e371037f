// The page on which traversals are typed, run and cancelled.
import { ask, cancel } from "./api.js";
import { readCatalog } from "./catalog.js";
import { editorBox, type, typed } from "./editor.js";
import { html } from "./lib/lit-html.js";
import { present, resultView } from "./result.js";
import { attempt, state, update } from "./state.js";
import { welcome } from "./welcome.js";

/** Puts a traversal in the editor. @param {string} gremlin */
export function propose(gremlin) {
  update({ page: "Query" });
  type(gremlin);
}

/** Puts a traversal in the editor, and runs it. @param {string} gremlin */
export function launch(gremlin) {
  propose(gremlin);
  attempt(run());
}

export function queryPage() {
  const { running, result } = state;
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      attempt(run());
    }
  };
  // If the query ends first, there is nothing to cancel, and its own answer says how it ended.
  const stop = () => cancel(running).catch(() => {});
  return html`<div class="asking" @keydown=${onKey}>
      ${editorBox}
      <div class="actions">
        <button class="primary" @click=${running ? stop : () => attempt(run())}>
          ${running ? "Cancel" : "Run"}
        </button>
        <span class="faint" role="status">${running ? "Running…" : "Ctrl+Enter"}</span>
      </div>
    </div>
    ${result ? resultView(result) : welcome(launch)}`;
}

async function run() {
  const gremlin = typed().trim();
  if (state.running) {
    return;
  } else if (!gremlin) {
    update({ error: "", result: undefined });
    return;
  }
  const { place } = state;
  const running = crypto.getRandomValues(new Uint32Array(2)).join("-");
  update({ running, error: "" });
  const answer = await ask(gremlin, place, {}, running).finally(() => update({ running: "" }));
  const mayChangeCatalog =
    answer.written.length > 0 || /dorisgraph\.(world|lake)\.(?!diff|list|log)/.test(gremlin);
  await Promise.all([
    present(answer, answer.plan?.place ?? place),
    mayChangeCatalog && readCatalog(),
  ]);
}

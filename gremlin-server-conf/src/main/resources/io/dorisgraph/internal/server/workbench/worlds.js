// The controls that pick a world and a point in time, and that fork and compare.
import { call } from "./api.js";
import { readCatalog, readPlace } from "./catalog.js";
import { html } from "./lib/lit-html.js";
import { launch } from "./query.js";
import { attempt, state, update } from "./state.js";
import { moment } from "./widgets.js";

/** @import { Place } from "./api.js" */

let forkProblem = "";

export function worldControls() {
  const { worlds, commits, place } = state;
  const current = worlds.find((world) => world.name === place.world);
  const value = (/** @type {Event} */ event) =>
    /** @type {HTMLInputElement} */ (event.target).value;
  return html`<div class="worlds">
    <label
      >World
      <select
        name="world"
        @change=${(/** @type {Event} */ event) => go({ world: value(event), asOf: "" })}
      >
        ${current ? "" : html`<option selected disabled>${place.world}</option>`}
        ${worlds.map(({ name }) => html`<option .value=${name} .selected=${name === place.world}>${name}</option>`)}
      </select>
    </label>
    <label
      >As of
      <input
        name="asOf"
        list="points"
        placeholder="now"
        title="A commit's number, a tag or a date-time"
        autocomplete="off"
        .value=${place.asOf}
        @change=${(/** @type {Event} */ event) => go({ ...place, asOf: value(event).trim() })}
      />
    </label>
    <datalist id="points">
      ${Object.entries(current?.tags ?? {}).map(([tag, commit]) => html`<option .value=${tag}>commit ${commit}</option>`)}
      ${commits.map(({ commit, action, time }) => html`<option .value=${String(commit)}>${action}, ${moment(time)}</option>`)}
    </datalist>
    <button @click=${() => dialog().showModal()}>Fork…</button>
    ${current?.kind === "fork" ? html`<button @click=${() => launch("g.call('dorisgraph.world.diff')")}>Diff</button>` : ""}
    <dialog aria-label="Fork" @close=${() => tell("")}>
      <form @submit=${fork}>
        <h2>Fork ${place.world}${place.asOf && ` as of ${place.asOf}`}</h2>
        <label
          >Name <input name="fork" required placeholder="scenario/what-if" autocomplete="off"
        /></label>
        ${forkProblem && html`<p class="error" role="alert">${forkProblem}</p>`}
        <div class="bar">
          <button class="primary">Fork</button>
          <button type="button" @click=${() => dialog().close()}>Close</button>
        </div>
      </form>
    </dialog>
  </div>`;
}

const dialog = () => /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));

/** The traversal in the editor is not run again, since it may write. @param {Place} place */
function go(place) {
  update({ place, error: "", schema: undefined, views: undefined });
  attempt(readPlace());
}

/** @param {string} problem */
function tell(problem) {
  forkProblem = problem;
  update();
}

/** @param {SubmitEvent} event */
async function fork(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const name = String(new FormData(form).get("fork")).trim();
  const { world, asOf } = state.place;
  try {
    await call("world.fork", { world, asOf: "" }, { name, ...(asOf && { asOf }) });
  } catch (failure) {
    return tell(/** @type {Error} */ (failure).message);
  }
  form.reset();
  dialog().close();
  update({ place: { world: name, asOf: "" }, views: undefined });
  await attempt(readCatalog());
}

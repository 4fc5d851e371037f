// The frame of the workbench: its login, its header and its three pages.
import { LoginNeeded, ask, logIn } from "./api.js";
import { readCatalog } from "./catalog.js";
import { offerServices } from "./completion.js";
import { forgetDrafts } from "./draft.js";
import { html, render } from "./lib/lit-html.js";
import { propose, queryPage } from "./query.js";
import { schemaPage } from "./schema.js";
import { attempt, onUpdate, state, update } from "./state.js";
import { forgetViews, viewsPage } from "./views.js";
import { choices } from "./widgets.js";
import { worldControls } from "./worlds.js";
import { typed } from "./editor.js";

const title = html`<h1><img src="icon.svg" alt="" /> DorisGraph</h1>`;
const error = () => state.error && html`<p class="error" role="alert">${state.error}</p>`;

function workbench() {
  const { page, user } = state;
  return html`<header>
      ${title} ${choices("Page", /** @type {const} */ (["Query", "Schema", "Views"]), page, turnTo)}
      ${worldControls()} ${user && html`<button @click=${logOut}>Log out ${user}</button>`}
    </header>
    <main>
      ${error()}
      <div class="fills" ?hidden=${page !== "Query"}>${queryPage()}</div>
      ${page === "Schema" ? schemaPage() : ""} ${page === "Views" ? viewsPage() : ""}
    </main>`;
}

/** @param {typeof state.page} page */
function turnTo(page) {
  forgetViews();
  update({ page, error: "" });
}

function logOut() {
  forgetDrafts();
  location.reload();
}

function login() {
  const submit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
    const user = String(form.get("user"));
    logIn(user, String(form.get("password")));
    update({ user, error: "", result: undefined, schema: undefined });
    attempt(start());
  };
  return html`<form class="login" @submit=${submit}>
    ${title}
    <label>User <input name="user" autocomplete="username" required autofocus /></label>
    <label
      >Password <input name="password" type="password" autocomplete="current-password" required
    /></label>
    ${error()}
    <button class="primary">Log in</button>
  </form>`;
}

async function start() {
  const services = await ask("g.call('--list')", { world: "", asOf: "" });
  offerServices(JSON.parse(services.json).sort());
  update({ needsLogin: false });
  propose(typed());
  await readCatalog();
}

onUpdate(() => render(state.needsLogin ? login() : workbench(), document.body));
start().catch((failure) =>
  update(failure instanceof LoginNeeded ? { needsLogin: true } : { error: failure.message }),
);

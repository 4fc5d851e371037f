// Keeps the page's lists of worlds, commits and labels up to date.
import { ask, call } from "./api.js";
import { state, update } from "./state.js";

export async function readCatalog() {
  const listed = await ask("g.call('dorisgraph.world.list')", { world: "", asOf: "" });
  /** @type {typeof state.worlds} */
  const worlds = JSON.parse(listed.json);
  const names = worlds.map((world) => world.name);
  // A world that has gone stays picked, so that what is typed for it never runs in another.
  if (!state.place.world) {
    // The user need not be allowed into the default one.
    const world = names.find((name) => name === listed.plan?.place.world) ?? names[0] ?? "";
    update({ place: { ...state.place, world } });
  }
  update({ worlds });
  await readPlace();
}

/** Reads what depends on the world and the time that have been picked. */
export async function readPlace() {
  const { place } = state;
  const keep = (/** @type {Partial<typeof state>} */ read) => state.place === place && update(read);
  await Promise.all([
    call("schema", place).then((schema) => keep({ schema })),
    // Tables that other programs have made have no log.
    call("world.log", { ...place, asOf: "" }, { limit: 50 })
      .catch(() => [])
      .then((commits) => keep({ commits })),
  ]);
}

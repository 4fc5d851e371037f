// What to try first: on an empty graph, how to fill it, and otherwise traversals over its own labels.
import { html } from "./lib/lit-html.js";
import { openLoad } from "./load.js";
import { state } from "./state.js";
import { escaped } from "./widgets.js";

const SMALL_GRAPH = `g.addV('supplier').property('name', 'Acme').as('acme').
  addV('part').property('name', 'Cell').property('price', 4).as('cell').
  addV('part').property('name', 'Frame').property('price', 30).as('frame').
  addV('product').property('name', 'Bicycle').as('bicycle').
  addE('supplies').from('acme').to('cell').addE('supplies').from('acme').to('frame').
  addE('partOf').from('cell').to('bicycle').addE('partOf').from('frame').to('bicycle').
  E()`;

/** @param {(gremlin: string) => void} launch */
export function welcome(launch) {
  if (state.schema?.length === 0) {
    return html`<section class="welcome">
      <h2>This graph is empty</h2>
      <p><button class="primary" @click=${openLoad}>Load your own files</button></p>
      <p>
        CSV, GraphML, GraphSON, JSON Lines, Parquet or Arrow. You see what they hold before anything
        is written. Larger ones go by the command:
      </p>
      <pre>dorisgraph load vertices.csv edges.csv --remote ${location.origin}</pre>
      <h2>Or try it out</h2>
      ${examples(launch)}
      <p>To look around the world's air routes, start a server with:</p>
      <pre>dorisgraph serve --sample air-routes</pre>
    </section>`;
  }
  return html`<section class="welcome">
    <h2>Type Gremlin or Cypher, or try one of these</h2>
    ${examples(launch)}
  </section>`;
}

/** @param {(gremlin: string) => void} launch */
export function examples(launch) {
  const { schema } = state;
  const offer = (/** @type {string[]} */ [title, gremlin]) =>
    html`<li>
      <button type="button" class="link" @click=${() => launch(gremlin)}>${title}</button>
      <pre>${gremlin}</pre>
    </li>`;
  const all = schema?.length === 0 ? [["Add a small graph", SMALL_GRAPH]] : samples(schema ?? []);
  return html`<ul>
    ${[...all, ["List the services", "g.call('--list')"]].map(offer)}
  </ul>`;
}

/** @param {import("./state.js").Label[]} schema */
function samples(schema) {
  const commonest = schema
    .filter((each) => each.kind === "edge")
    .sort((a, b) => b.count - a.count)[0];
  const hops = commonest && `'${escaped(commonest.label)}'`;
  return [
    ["Some vertices", "g.V().limit(25)"],
    ["How many of each label", "g.V().groupCount().by(label)"],
    ...(hops
      ? [
          [
            "The vertices with the most edges",
            `g.V().order().by(bothE(${hops}).count(), desc).limit(10)`,
          ],
        ]
      : []),
  ];
}

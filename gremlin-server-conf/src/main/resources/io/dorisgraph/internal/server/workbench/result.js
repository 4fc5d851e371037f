// A result as a graph, a table or JSON, and what stands beside it.
import { CHANGE_COLOURS, Drawing, GREY, colourOf } from "./drawing.js";
import { Graph, keyOf } from "./graph.js";
import { inspect, inspector } from "./inspector.js";
import { html } from "./lib/lit-html.js";
import { howItRan } from "./plan.js";
import { attempt, state, update } from "./state.js";
import { choices, counted, shorten, table } from "./widgets.js";

/**
 * @import { Answer, Place } from "./api.js"
 * @typedef {{answer: Answer, graph: Graph, isDrawn: boolean}} Result
 */

const MAX_COLUMNS = 50;
const MAX_CELLS = 20_000;

const drawing = new Drawing("The result as a graph", 130, {
  select,
  open: (key) => attempt(expand(key)),
});

/** @param {Answer} answer @param {Place} place Where it was read. */
export async function present(answer, place) {
  /** @type {Result} */
  const result = { answer, graph: new Graph(answer.elements, place), isDrawn: false };
  const hasPicture = answer.elements.length > 0;
  const hadPicture = state.result?.answer.elements.length !== 0;
  const format =
    state.format === "JSON" || hasPicture === hadPicture
      ? state.format
      : hasPicture
        ? "Graph"
        : "Table";
  drawing.show([]);
  update({ result, format, inspected: undefined });
  try {
    await (state.connects && canConnect(answer) ? result.graph.connect() : result.graph.readEnds());
  } finally {
    redraw(result);
  }
}

/** The picture stays in the page while it is hidden. @param {Result} result */
export function resultView(result) {
  const { answer, graph } = result;
  const { format, inspected } = state;
  return html`<div class="result">
    <section class="answer" aria-label="Result" aria-busy=${!result.isDrawn}>
      <div class="bar">
        ${choices("Format", /** @type {const} */ (["Graph", "Table", "JSON"]), format, (format) => update({ format }))}
        <span class="summary" role="status">${summary(answer, graph.place)}</span>
      </div>
      ${answer.cut ? html`<p class="notice" role="status">Cut at ${answer.cut}. Narrow the traversal, or page with range().</p>` : ""}
      <div class="fills" ?hidden=${format !== "Graph"}>${drawing.view()} ${legend(result)}</div>
      ${format === "Table" ? rows(answer) : ""}
      ${format === "JSON" ? html`<pre class="scrolls" tabindex="0">${answer.json}</pre>` : ""}
    </section>
    <aside>
      ${inspected ? inspector(inspected, () => attempt(expand(keyOf(inspected.element)))) : ""}
      ${howItRan(answer)}
    </aside>
  </div>`;
}

/** @param {Answer} answer */
function canConnect({ elements }) {
  return (
    elements.length > 1 && elements.every((element) => element.kind === "vertex" && !element.change)
  );
}

/** @param {Result} result @param {string} [near] */
function redraw(result, near) {
  if (state.result === result) {
    drawing.show(result.graph.shapes(), near);
    result.isDrawn = true;
    update();
  }
}

/** @param {string} key */
function select(key) {
  const graph = state.result?.graph;
  const element = graph?.elements.get(key);
  if (graph && element) {
    drawing.highlight(key);
    inspect(element, graph.place);
  }
}

/** @param {string} key */
async function expand(key) {
  const { result } = state;
  const vertex = result?.graph.elements.get(key);
  if (result && vertex) {
    update({ format: "Graph" });
    await result.graph.expand(vertex.id);
    redraw(result, key);
  }
}

/** @param {Answer} answer @param {Place} place */
function summary({ rows, written }, { world, asOf }) {
  const writes = written.length > 0 ? `; its writes are committed in ${written.join(" and ")}` : "";
  return `${counted(rows.length, "result")} in ${world}${asOf && ` as of commit ${asOf}`}${writes}`;
}

/** @param {Result} result */
function legend({ answer, graph }) {
  const vertices = graph.all("vertex");
  const colours = graph.isDiff
    ? Object.entries({ ...CHANGE_COLOURS, unchanged: GREY })
    : [...new Set(vertices.map((vertex) => vertex.label))]
        .slice(0, 20)
        .map((label) => [label, colourOf(label)]);
  const toggle = () => {
    update({ connects: !state.connects });
    attempt(present(answer, graph.place));
  };
  return html`<div class="legend">
    ${colours.map(([name, colour]) => html`<span><i style="background: ${colour}"></i>${name}</span>`)}
    <span class="faint"
      >${counted(vertices.length, "vertex", "vertices")},
      ${counted(graph.all("edge").length, "edge")}</span
    >
    ${canConnect(answer) ? html`<label><input type="checkbox" .checked=${state.connects} @change=${toggle} /> Add the edges between them</label>` : ""}
    <span role="status"
      >${graph.note || (vertices.length > 0 ? "Double-click a vertex to expand it." : "")}</span
    >
  </div>`;
}

/** One map with many keys, such as that of groupCount(), reads best downwards. @param {Answer} answer */
function rows({ rows, elements }) {
  if (rows.length === 1 && rows[0].cells.length > 8 && rows[0].element === null) {
    const cells = rows[0].cells.slice(0, MAX_CELLS / 2);
    return [
      leftOut(rows[0].cells.length - cells.length, "key"),
      table(
        "Results",
        ["key", "value"],
        cells.map((pair) => pair.map((text) => shorten(text, 300))),
      ),
    ];
  }
  const keys = [...new Set(rows.flatMap((row) => row.cells.map(([key]) => key)))];
  const columns = keys.slice(0, Math.min(MAX_COLUMNS, MAX_CELLS / rows.length));
  const lines = rows.map(({ element, cells }) => {
    const texts = new Map(cells.map(([key, text]) => [key, shorten(text, 300)]));
    const pick = (/** @type {number} */ place) =>
      html`<button class="link" @click=${() => select(keyOf(elements[place]))}>
        ${elements[place].id}
      </button>`;
    return columns.map((key) =>
      element !== null && key === "id" && texts.get(key) === elements[element].id
        ? pick(element)
        : texts.get(key),
    );
  });
  return [leftOut(keys.length - columns.length, "column"), table("Results", columns, lines)];
}

/** @param {number} count @param {string} noun */
function leftOut(count, noun) {
  return count === 0
    ? ""
    : html`<p class="notice">The JSON has ${counted(count, `more ${noun}`)}.</p>`;
}

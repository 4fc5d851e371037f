// How a result came about: its times, its executor, its views, its steps in the JVM and its SQL.
import { html } from "./lib/lit-html.js";
import { counted, figure, shorten } from "./widgets.js";

/** @import { Answer, Plan } from "./api.js" */

/** @param {Answer} answer */
export function howItRan({ millis, statements, statementCount, plan }) {
  const isAll = statements.length === statementCount;
  const inEngine = statements.reduce((sum, statement) => sum + statement.millis, 0);
  return html`<section class="plan" aria-label="How it ran">
    <h2>How it ran</h2>
    <p>
      ${figure(millis)} ms, ${isAll ? "" : "at least"} ${figure(inEngine)} of them in
      ${counted(statementCount, "statement")}${isAll ? "" : `, of which the slowest ${statements.length} are shown`}.
    </p>
    ${plan ? choicesMade(plan) : ""}
    ${statements.map(
      ({ sql, rows, millis, cached }) =>
        html`<h3>
            SQL
            <span class="faint"
              >${counted(rows, "row")}, ${cached ? "from the cache" : `${figure(millis)} ms`}</span
            >
          </h3>
          <pre tabindex="0">${sql}</pre>`,
    )}
  </section>`;
}

/** @param {Plan} plan */
function choicesMade({ executor, because, views, passedOver, fallbacks }) {
  const where = executor === "memory" ? "on the graph index" : "in SQL";
  return html`<p class="executor">Executor: <b>${executor}</b>, because ${because}.</p>
    ${views.map((view) => html`<p class="good">It read the view <b>${view}</b>.</p>`)}
    ${fallbacks.length === 0 ? html`<p class="good">Every step ran ${where}.</p>` : reasons("Steps in the JVM", fallbacks)}
    ${passedOver.length === 0 ? "" : reasons("Views not read", passedOver)}`;
}

/** @param {string} heading @param {string[][]} pairs */
function reasons(heading, pairs) {
  return html`<h3>${heading}</h3>
    <ul>
      ${pairs.map(([subject, reason]) => html`<li><code>${shorten(subject, 200)}</code>: ${reason}</li>`)}
    </ul>`;
}

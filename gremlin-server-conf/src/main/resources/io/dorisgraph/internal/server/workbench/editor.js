// The box that a traversal is typed into. It leaves Tab alone, so that the keyboard is never trapped.
import { complete } from "./completion.js";
import { draft, keepDraft } from "./draft.js";

export const editorBox = Object.assign(document.createElement("div"), { className: "editor" });

const editor = CodeMirror(editorBox, {
  value: draft.text,
  mode: "groovy",
  lineWrapping: true,
  matchBrackets: true,
  screenReaderLabel: "Traversal",
  extraKeys: { Tab: false, "Shift-Tab": false, "Ctrl-Space": offer },
});

editor.on("change", () => keepDraft({ text: editor.getValue() }));
editor.on(
  "inputRead",
  (_, change) => change.origin === "+input" && /[\w.'"]$/.test(change.text[0]) && offer(),
);
new ResizeObserver(() => editor.refresh()).observe(editorBox);

export const typed = () => editor.getValue();

/** Replaces the text, which Ctrl-Z brings back. @param {string} text */
export function type(text) {
  editor.setValue(text);
  editor.execCommand("goDocEnd");
  editor.focus();
}

function offer() {
  if (editor.state.completionActive) {
    return;
  }
  editor.showHint({
    completeSingle: false,
    hint: () => {
      const to = editor.getCursor();
      const { typed, words } = complete(editor.getRange({ line: 0, ch: 0 }, to));
      return { list: words, from: { line: to.line, ch: to.ch - typed }, to };
    },
  });
}

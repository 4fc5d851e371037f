package io.dorisgraph.internal.input;

import io.dorisgraph.internal.value.Texts;

/** Says what is wrong with a cell, as the rest of a sentence that begins with its text. */
public final class BadCell extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BadCell(String problem) {
    super(problem, null, false, false);
  }

  BadRow in(Object column, String cell) {
    return new BadRow(column, Texts.quote(cell) + " " + getMessage());
  }
}

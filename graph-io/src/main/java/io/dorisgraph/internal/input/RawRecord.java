package io.dorisgraph.internal.input;

import java.util.function.Supplier;

/**
 * The part of a file that should be one vertex or edge. It is made sense of only on demand.
 *
 * @param unit what the number counts: lines or rows
 * @param text the entry as the file has it, or nearly
 * @param parser throws {@link BadRow}
 */
public record RawRecord(
    String unit, long number, Supplier<String> text, Supplier<ParsedElement> parser) {
  static RawRecord atLine(long line, Supplier<String> text, Supplier<ParsedElement> parser) {
    return new RawRecord("line", line, text, parser);
  }

  public String place() {
    return unit + " " + number;
  }
}

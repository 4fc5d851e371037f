package io.dorisgraph.internal.input;

import java.util.function.Supplier;

/**
 * The part of a file that should be one vertex or edge. It is made sense of only on demand.
 *
 * @param unit what the number counts: lines or rows
 * @param text the entry as the file has it, or nearly
 * @param parser throws {@link BadRow}
 */
public record Entry(String unit, long number, Supplier<String> text, Supplier<Parsed> parser) {
  static Entry atLine(long line, Supplier<String> text, Supplier<Parsed> parser) {
    return new Entry("line", line, text, parser);
  }

  public String place() {
    return unit + " " + number;
  }
}

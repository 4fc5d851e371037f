package io.dorisgraph.internal.input;

import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.Reader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Collects the records of CSV. Padding goes, unless it is in quotes. */
final class CsvRecords extends AbstractBaseCsvCallbackHandler<CsvRecords.Cells> {
  /**
   * One record.
   *
   * @param line where it starts, counted from 1
   */
  record Cells(long line, List<String> texts, BitSet quoted) {
    boolean isBlank() {
      return texts.stream().allMatch(String::isBlank);
    }

    List<String> filled() {
      return texts.stream().filter(cell -> !cell.isEmpty()).toList();
    }

    /** Whether it has the word for a sum, and after that only figures. */
    boolean isTotal() {
      if (quoted.get(0) || !CsvText.meansTotal(texts.get(0))) {
        return false;
      }
      String rest = String.join("", texts.subList(1, texts.size()));
      return !rest.isEmpty() && rest.codePoints().noneMatch(Character::isLetter);
    }
  }

  private List<String> texts = new ArrayList<>();
  private BitSet quoted = new BitSet();

  private final boolean backslashEscapes;

  private CsvRecords(boolean backslashEscapes) {
    this.backslashEscapes = backslashEscapes;
  }

  static Iterable<Cells> of(Reader text, char separator, boolean backslashEscapes) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .trimWhitespacesAroundQuotes(true)
        .allowUnclosedQuote(false)
        .build(
            new CsvRecords(backslashEscapes), backslashEscapes ? new BackslashEscapes(text) : text);
  }

  @Override
  protected void handleBegin(long line) {
    texts = new ArrayList<>(texts.size());
    quoted = new BitSet();
  }

  @Override
  protected void handleField(int index, char[] buffer, int offset, int length, boolean isQuoted) {
    String written = new String(buffer, offset, length);
    String text = backslashEscapes ? BackslashEscapes.restore(written) : written;
    texts.add(isQuoted ? text : CharMatcher.whitespace().trimFrom(text));
    quoted.set(index, isQuoted);
  }

  @Override
  protected Cells buildRecord() {
    return new Cells(getStartingLineNumber(), texts, quoted);
  }
}

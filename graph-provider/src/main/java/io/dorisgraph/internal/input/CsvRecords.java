package io.dorisgraph.internal.input;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.Reader;
import java.io.StringReader;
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

  private CsvRecords() {}

  static Iterable<Cells> of(Reader text, char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .trimWhitespacesAroundQuotes(true)
        .allowUnclosedQuote(false)
        .build(new CsvRecords(), text);
  }

  /** The cells of one line: none if its quotes do not fit the separator. */
  static Cells ofLine(String line, char separator) {
    Cells none = new Cells(1, List.of(), new BitSet());
    try {
      return requireNonNull(Iterables.getFirst(of(new StringReader(line), separator), none));
    } catch (CsvParseException e) {
      return none;
    }
  }

  @Override
  protected void handleBegin(long line) {
    texts = new ArrayList<>(texts.size());
    quoted = new BitSet();
  }

  @Override
  protected void handleField(int index, char[] buffer, int offset, int length, boolean isQuoted) {
    String text = new String(buffer, offset, length);
    texts.add(isQuoted ? text : CharMatcher.whitespace().trimFrom(text));
    quoted.set(index, isQuoted);
  }

  @Override
  protected Cells buildRecord() {
    return new Cells(getStartingLineNumber(), texts, quoted);
  }
}

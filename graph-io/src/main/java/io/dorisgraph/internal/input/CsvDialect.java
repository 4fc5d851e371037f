package io.dorisgraph.internal.input;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import de.siegmar.fastcsv.reader.CsvParseException;
import io.dorisgraph.internal.input.CsvRecords.Cells;
import java.io.BufferedReader;
import java.io.StringReader;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * How the lines of a table are split into cells.
 *
 * @param separator may be {@link #BLANKS}
 */
record CsvDialect(char separator, boolean backslashEscapes) {
  /** Stands for any run of tabs, or in a line without one, of spaces. Quotes mean nothing then. */
  private static final char BLANKS = '\0';

  static final CsvDialect AT_BLANKS = new CsvDialect(BLANKS, false);

  private static final String SEPARATORS = ",;\t|";
  private static final Splitter TABS = Splitter.on('\t').trimResults().omitEmptyStrings();
  private static final Splitter SPACES = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

  /** Those that a file with a header may have. */
  static List<CsvDialect> candidates(ReadOptions options) {
    List<Character> separators =
        options.separator() == null ? Lists.charactersOf(SEPARATORS) : List.of(options.separator());
    return Lists.transform(separators, each -> new CsvDialect(each, options.backslashEscapes()));
  }

  /** Throws {@link CsvParseException} as it goes. */
  Iterator<Cells> records(BufferedReader text) {
    if (separator != BLANKS) {
      return CsvRecords.of(text, separator, backslashEscapes).iterator();
    }
    AtomicLong count = new AtomicLong();
    return text.lines()
        .map(line -> new Cells(count.incrementAndGet(), atBlanks(line), new BitSet()))
        .iterator();
  }

  /** The cells of one record: none if its quotes do not fit the separator. */
  Cells split(String record) {
    Cells none = new Cells(1, List.of(), new BitSet());
    try {
      return requireNonNull(
          Iterators.getNext(records(new BufferedReader(new StringReader(record), 256)), none));
    } catch (CsvParseException e) {
      return none;
    }
  }

  /** A record as its file has it, or nearly. */
  String join(Cells record) {
    List<String> texts = record.texts();
    return IntStream.range(0, texts.size())
        .mapToObj(
            i ->
                record.quoted().get(i)
                    ? '"' + texts.get(i).replace("\"", "\"\"") + '"'
                    : texts.get(i))
        .collect(joining(separator == BLANKS ? "\t" : String.valueOf(separator)));
  }

  private static List<String> atBlanks(String line) {
    return (line.strip().contains("\t") ? TABS : SPACES).splitToList(line);
  }
}

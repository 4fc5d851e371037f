package io.dorisgraph.internal.input;

import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;

/**
 * Hides each \" from the CSV parser, which knows only doubled quotes, and makes one backslash of
 * two. Any other backslash stays.
 */
final class BackslashEscapes extends Reader {
  /** No text that has been decoded has two high surrogates in a row. */
  private static final String HIDDEN_QUOTE = "\uDBFF\uDBFF";

  private final PushbackReader text;

  BackslashEscapes(Reader text) {
    this.text = new PushbackReader(text);
  }

  /** Brings back the quotes of a cell. */
  static String restore(String cell) {
    return cell.replace(HIDDEN_QUOTE, "\"");
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = 0;
    while (count < length) {
      int next = next();
      if (next < 0) {
        return count == 0 ? -1 : count;
      }
      buffer[offset + count++] = (char) next;
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  private int next() throws IOException {
    int first = text.read();
    int second = first == '\\' ? text.read() : -1;
    if (second == '"') {
      text.unread(HIDDEN_QUOTE.charAt(1));
      return HIDDEN_QUOTE.charAt(0);
    } else if (second >= 0 && second != '\\') {
      text.unread(second);
    }
    return first;
  }
}

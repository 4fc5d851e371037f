package io.dorisgraph.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import java.io.IOException;
import java.io.OutputStream;

/** A stream whose last line can be drawn again and again, and makes way for whatever is written. */
final class StatusLine extends OutputStream {
  private final OutputStream bytes;

  /** How many columns the line takes, or 0 if there is none. */
  private int drawn;

  StatusLine(OutputStream bytes) {
    this.bytes = bytes;
  }

  /** Takes ASCII, and gives it exactly so many columns. */
  synchronized void draw(String line, int columns) {
    send("\r" + Strings.padEnd(line, columns, ' ').substring(0, columns) + "\r");
    drawn = columns;
  }

  synchronized void erase() {
    if (drawn > 0) {
      send("\r" + " ".repeat(drawn) + "\r");
      drawn = 0;
    }
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] text, int offset, int length) throws IOException {
    erase();
    bytes.write(text, offset, length);
  }

  private void send(String text) {
    try {
      bytes.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      // The terminal has gone, and the work goes on without it.
    }
  }
}

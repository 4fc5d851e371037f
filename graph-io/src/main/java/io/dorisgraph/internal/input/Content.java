package io.dorisgraph.internal.input;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import com.google.common.io.CharStreams;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** The bytes of a file, unpacked if they are gzipped. No row of them may outgrow the heap. */
final class Content implements Closeable {
  private static final int MAX_ROW_MEBIBYTES = 32;
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int HEAD_BYTES = 1 << 20;

  private final InputStream bytes;
  private long rowBytes;

  private Content(InputStream unpacked) throws IOException {
    this.bytes =
        BoundedInputStream.builder().setInputStream(unpacked).setAfterRead(this::count).get();
  }

  static Content open(Path path, LongConsumer progress) throws IOException {
    boolean gzipped = isGzipped(path);
    InputStream stored =
        BoundedInputStream.builder()
            .setInputStream(Files.newInputStream(path))
            .setAfterRead(count -> progress.accept(Math.max(count, 0)))
            .get();
    try {
      return new Content(gzipped ? new GZIPInputStream(stored, BUFFER_BYTES) : stored);
    } catch (IOException e) {
      stored.close();
      throw e;
    }
  }

  static boolean isGzipped(Path path) throws IOException {
    try (InputStream start = Files.newInputStream(path)) {
      return (start.read() | start.read() << Byte.SIZE) == GZIPInputStream.GZIP_MAGIC;
    }
  }

  /** The start of a file as text, by which to know its format. */
  static String head(Path path, Charset encoding) throws IOException {
    try (Content content = open(path, count -> {})) {
      return CharStreams.toString(
          text(new ByteArrayInputStream(content.bytes.readNBytes(HEAD_BYTES)), encoding));
    }
  }

  /** A failure after which nothing more of a file can be read. */
  static DorisGraphException invalid(Object place, String problem, @Nullable Throwable cause) {
    return new DorisGraphException(
        ErrorCode.INVALID_INPUT, place + ": " + problem + "; nothing was loaded", cause);
  }

  static DorisGraphException unreadable(Object place, Exception failure) {
    Throwable cause = Throwables.getRootCause(failure);
    if (cause instanceof DorisGraphException known) {
      return new DorisGraphException(known.code(), place + ": " + known.detail(), failure);
    } else if (cause instanceof NoSuchFileException) {
      return invalid(place, "there is no such file", failure);
    } else if (cause instanceof AccessDeniedException) {
      return invalid(place, "you may not read the file", failure);
    }
    return invalid(place, "the file is damaged, or cannot be read (" + gist(cause) + ")", failure);
  }

  /** What a library has to say, without the lines on where. */
  static String gist(Throwable failure) {
    return gist(failure instanceof EOFException ? "it ends too soon" : failure.getMessage());
  }

  static String gist(@Nullable String message) {
    return CharMatcher.javaIsoControl()
        .replaceFrom(
            Ascii.truncate(String.valueOf(message).lines().findFirst().orElse(""), 200, "..."),
            ' ');
  }

  InputStream bytes() {
    return bytes;
  }

  BufferedReader text(Charset encoding) throws IOException {
    return text(bytes, encoding);
  }

  void endRow() {
    rowBytes = 0;
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }

  private void count(int read) throws IOException {
    rowBytes += Math.max(read, 0);
    if (rowBytes > MAX_ROW_MEBIBYTES << 20) {
      throw new IOException(
          new DorisGraphException(
              ErrorCode.LIMIT_EXCEEDED,
              "a row takes more than " + MAX_ROW_MEBIBYTES + " MiB; nothing was loaded"));
    }
  }

  /**
   * A byte order mark wins, as spreadsheets save "Unicode text" with one. A byte that does not fit
   * the encoding becomes half a surrogate pair, which no cell may hold, so it is reported in place.
   */
  private static BufferedReader text(InputStream bytes, Charset encoding) throws IOException {
    BOMInputStream marked =
        BOMInputStream.builder()
            .setInputStream(bytes)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    Charset charset = marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : encoding;
    return new BufferedReader(
        new InputStreamReader(
            marked,
            charset
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith("\uDFFF")));
  }
}

package io.dorisgraph.internal.spool;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that are all written and then read, and that move to disk once they are many. Its file is
 * deleted as soon as it is open, so a kill leaves nothing behind, as it would with Guava's
 * FileBackedOutputStream. It uses no channel, since the interrupt that cancels a request closes
 * one.
 */
public final class Spool extends OutputStream {
  private final int maxHeapBytes;
  private ByteArrayOutputStream heap = new ByteArrayOutputStream();
  private @Nullable RandomAccessFile file;

  /** Windows does not delete a file that is open. */
  private @Nullable File undeleted;

  public Spool(int maxHeapBytes) {
    this.maxHeapBytes = maxHeapBytes;
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    if (file == null && length > maxHeapBytes - heap.size()) {
      moveToDisk();
    }
    if (file == null) {
      heap.write(bytes, offset, length);
    } else {
      file.write(bytes, offset, length);
    }
  }

  public synchronized long size() throws IOException {
    return file == null ? heap.size() : file.length();
  }

  /** All the bytes. They can be read only once. */
  public synchronized InputStream read() throws IOException {
    if (file == null) {
      return new ByteArrayInputStream(heap.toByteArray());
    }
    file.seek(0);
    return new FileInputStream(file.getFD());
  }

  /** Drops the bytes. */
  @Override
  public synchronized void close() throws IOException {
    heap = new ByteArrayOutputStream();
    if (file != null) {
      file.close();
      file = null;
    }
    if (undeleted != null) {
      Files.deleteIfExists(undeleted.toPath());
    }
  }

  private void moveToDisk() throws IOException {
    File name = Files.createTempFile("dorisgraph", ".spool").toFile();
    try {
      file = new RandomAccessFile(name, "rw");
    } finally {
      undeleted = name.delete() ? null : name;
    }
    file.write(heap.toByteArray());
    heap = new ByteArrayOutputStream();
  }
}

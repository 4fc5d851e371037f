package io.dorisgraph.internal.export;

import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.FileUtils;

/** Where an export is written: beside its place, to which it moves once it is whole and on disk. */
final class Destination implements Closeable {
  private final Path place;
  private final Path work;
  private final Path result;
  private final boolean gzips;

  Destination(Path place, boolean isFolder, boolean gzips) throws IOException {
    this.place = place.toAbsolutePath();
    this.gzips = gzips;
    if (Files.exists(place) && !(isFolder == Files.isDirectory(place) && isBlank(place))) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT,
          place + " exists already; remove it, or name a new " + (isFolder ? "folder" : "file"));
    }
    // An empty folder stays, since it may be the working directory or have a disk mounted on it.
    Path home = Files.isDirectory(place) ? place : requireNonNull(this.place.getParent());
    this.work =
        Files.createTempDirectory(
            Files.isDirectory(home) ? home : Files.createDirectories(home), ".dorisgraph-export");
    this.result = isFolder ? Files.createDirectory(work.resolve("result")) : work.resolve("result");
  }

  /** The one file of an export that is no folder. */
  OutputStream open() throws IOException {
    return open(result);
  }

  /** One of a folder's files. */
  OutputStream open(String name) throws IOException {
    return open(file(gzips ? name + ".gz" : name));
  }

  Path file(String name) {
    return result.resolve(name);
  }

  /** A file that goes when the export ends. */
  Path newSpool() throws IOException {
    return Files.createTempFile(work, "spool", "");
  }

  void publish() throws IOException {
    List<Path> files = Files.isDirectory(result) ? MoreFiles.listFiles(result) : List.of(result);
    for (Path file : files) {
      try (FileChannel written = FileChannel.open(file, StandardOpenOption.WRITE)) {
        written.force(true);
      }
    }
    if (!Files.isDirectory(place)) {
      Files.move(result, place, StandardCopyOption.ATOMIC_MOVE);
      return;
    }
    for (Path file : files) {
      Files.move(file, place.resolve(file.getFileName()));
    }
  }

  @Override
  public void close() {
    FileUtils.deleteQuietly(work.toFile());
  }

  private OutputStream open(Path file) throws IOException {
    OutputStream stored = Files.newOutputStream(file);
    return new BufferedOutputStream(
        gzips ? new GZIPOutputStream(stored, 1 << 16) : stored, 1 << 16);
  }

  private static boolean isBlank(Path path) throws IOException {
    return Files.isDirectory(path)
        ? MoreFiles.listFiles(path).isEmpty()
        : (Files.isRegularFile(path) && Files.size(path) == 0);
  }
}

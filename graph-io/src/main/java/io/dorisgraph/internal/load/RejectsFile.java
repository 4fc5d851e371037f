package io.dorisgraph.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.input.CsvText;
import io.dorisgraph.internal.input.Sources;
import io.dorisgraph.internal.store.load.LoadPolicy.Rejection;
import io.dorisgraph.internal.util.Lookahead;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.stream.Stream;

/** Writes the rows that a load leaves out as CSV, each with its place and its reason. */
record RejectsFile(Path path, EntryLocator places) {
  void write(Iterator<Rejection> all) {
    Lookahead<Rejection> rejections = new Lookahead<>(all);
    try (CsvWriter csv =
        CsvWriter.builder().build(new OutputStreamWriter(Files.newOutputStream(path), UTF_8))) {
      csv.writeRecord(Sources.REJECTS_HEADER);
      while (rejections.hasNext()) {
        writeThoseOfNextFile(rejections, csv);
      }
    } catch (IOException | UncheckedIOException e) {
      throw new DorisGraphException(
          ErrorCode.INVALID_INPUT,
          "the rejected rows cannot be written to "
              + path
              + "; name another file with --rejects. Nothing was loaded",
          e);
    }
  }

  private void writeThoseOfNextFile(Lookahead<Rejection> rejections, CsvWriter csv) {
    Rejection first = rejections.peek();
    int file = Origin.of(first.origin()).file();
    String name = places.files().get(file).path().toString();
    places.forEach(
        file,
        (entry, index) -> {
          Origin next = rejections.hasNext() ? Origin.of(rejections.peek().origin()) : null;
          if (next != null && next.file() == file && next.entry() == index) {
            csv.writeRecord(
                Stream.of(name, entry.place(), rejections.next().reason(), entry.text().get())
                    .map(CsvText::guard)
                    .toList());
          }
        });
    if (rejections.nextIs(next -> Origin.of(next.origin()).file() == file)) {
      throw new DorisGraphException(
          ErrorCode.INVALID_INPUT, name + " has changed while it was read; nothing was loaded");
    }
  }
}

package io.dorisgraph.internal.input;

import io.dorisgraph.internal.engine.Parquet;
import io.dorisgraph.internal.row.Field;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.function.IOConsumer;

/** A Parquet file whose columns name ids. */
record ParquetFile(Path path, Table table) implements Source {
  static final String MAGIC = "PAR1";

  /** Throws unless the file has vertices or edges. */
  static ParquetFile open(Path path, ReadOptions options, ColumnFlags flags) {
    List<String> names = new ArrayList<>();
    unpacked(path, file -> names.addAll(Parquet.names(file)));
    try {
      Header header = Header.parse(names, ColumnSyntax.PARQUET, flags);
      Spelling spelling = new Spelling(options.conventions(), Set::of);
      boolean isNeo4js = header.describe(Field.LABEL).orElse("").contains(":LABEL");
      return new ParquetFile(
          path,
          new Table(
              header, Table.defaultLabel(path), spelling, options.arraySeparator(), isNeo4js));
    } catch (BadRow e) {
      throw e.at(path.toString());
    }
  }

  @Override
  public String format() {
    return "Parquet";
  }

  @Override
  public Optional<String> column(Field field) {
    return table.header().describe(field);
  }

  @Override
  public void read(Consumer<Entry> action, LongConsumer progress) {
    double size = path.toFile().length();
    unpacked(
        path,
        file ->
            Parquet.read(
                file,
                (cells, number, count) -> {
                  action.accept(
                      new Entry("row", number, cells::toString, () -> table.parse(cells)));
                  progress.accept(
                      (long) (size * number / count) - (long) (size * (number - 1) / count));
                }));
  }

  /** Parquet is read from its end, so a gzipped file has to be unpacked first. */
  private static void unpacked(Path path, IOConsumer<Path> reader) {
    try {
      if (!Content.isGzipped(path)) {
        reader.accept(path);
        return;
      }
      Path copy = Files.createTempFile("dorisgraph", ".parquet");
      copy.toFile().deleteOnExit();
      try (InputStream stored = Files.newInputStream(path);
          OutputStream unpacked = Files.newOutputStream(copy)) {
        new GZIPInputStream(stored).transferTo(unpacked);
        reader.accept(copy);
      } finally {
        Files.delete(copy);
      }
    } catch (IOException e) {
      throw Content.unreadable(path, e);
    }
  }
}

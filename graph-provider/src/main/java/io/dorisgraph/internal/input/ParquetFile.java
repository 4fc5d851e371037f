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
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file whose columns name ids.
 *
 * @param constants the cells that its folders add to each row
 */
record ParquetFile(Path path, Table table, List<@Nullable Object> constants) implements Source {
  static final String MAGIC = "PAR1";

  /** Throws unless the file has vertices or edges. */
  static ParquetFile open(Path path, ReadOptions options, ColumnFlags flags) {
    List<String> names = new ArrayList<>();
    unpacked(path, file -> names.addAll(Parquet.names(file)));
    FileName name = FileName.of(path);
    List<@Nullable Object> constants = new ArrayList<>();
    name.partitions()
        .forEach(
            (key, value) -> {
              if (!names.contains(key)) {
                names.add(key);
                constants.add(value);
              }
            });
    try {
      Header header = Header.parse(names, ColumnSyntax.PARQUET, flags, name.label());
      Spelling spelling = new Spelling(options.conventions(), Set::of);
      boolean isNeo4js = header.describe(Field.LABEL).orElse("").contains(":LABEL");
      return new ParquetFile(
          path, new Table(header, spelling, options.arraySeparator(), isNeo4js), constants);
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
                  cells.addAll(constants);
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

package io.dorisgraph.benchmarks.graphs;

import com.google.common.io.Closer;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes the files of a {@link CsvGraph}. Edges get the ids e1, e2 and so on. */
public final class CsvGraphWriter implements Closeable {
  /** A vertex, as the end of an edge. */
  public record Node(String label, String id) {}

  private final Path folder;
  private final Function<String, List<String>> columns;
  private final Map<String, CsvWriter> files = new HashMap<>();
  private final Closer open = Closer.create();
  private long edges;

  /** Takes the columns of each label, such as {@code age:int}. */
  public CsvGraphWriter(Path folder, Function<String, List<String>> columns) throws IOException {
    this.folder = Files.createDirectories(folder);
    this.columns = columns;
  }

  /** An empty text stands for no property. */
  @CanIgnoreReturnValue
  public Node vertex(String label, String id, Object... values) {
    write(label, label, List.of("~id", "~label"), List.of(id, label), values);
    return new Node(label, id);
  }

  public void edge(Node from, String label, Node to, Object... values) {
    edges++;
    write(
        from.label() + "_" + label + "_" + to.label(),
        label,
        List.of("~id", "~from", "~to", "~label"),
        List.of("e" + edges, from.id(), to.id(), label),
        values);
  }

  @Override
  public void close() throws IOException {
    open.close();
  }

  private void write(
      String table, String label, List<String> header, List<String> first, Object[] values) {
    List<String> cells = new ArrayList<>(first);
    for (Object value : values) {
      cells.add(value.toString());
    }
    files.computeIfAbsent(table, unused -> create(table, header, label)).writeRecord(cells);
  }

  private CsvWriter create(String table, List<String> header, String label) {
    try {
      return open.register(CsvWriter.builder().build(folder.resolve(table + ".csv")))
          .writeRecord(Stream.concat(header.stream(), columns.apply(label).stream()).toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

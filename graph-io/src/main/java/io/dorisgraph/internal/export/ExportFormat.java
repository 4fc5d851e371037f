package io.dorisgraph.internal.export;

import com.google.common.base.CaseFormat;
import com.google.common.collect.ImmutableList;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The formats that a world can be written in. */
public enum ExportFormat {
  /** Neptune's style, with types of our own for the values that it has none for. */
  CSV(".csv"),
  NEPTUNE_CSV,
  NEO4J_CSV,
  GRAPHML(".graphml", ".xml"),
  GRAPHSON(".graphson", ".json"),
  JSONL(".jsonl", ".ndjson"),
  PARQUET(".parquet");

  private final ImmutableList<String> endings;

  ExportFormat(String... endings) {
    this.endings = ImmutableList.copyOf(endings);
  }

  /** The format that a name's ending stands for. */
  public static Optional<ExportFormat> of(Path path) {
    String name = path.toString().toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    return Stream.of(values())
        .filter(format -> format.endings.stream().anyMatch(name::endsWith))
        .findFirst();
  }

  /** Whether it takes tables of vertices and of edges, and so a folder. */
  public boolean isTabular() {
    return this != GRAPHML && this != GRAPHSON && this != JSONL;
  }

  /** The name that users type. */
  @Override
  public String toString() {
    return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_HYPHEN, name());
  }
}

package io.dorisgraph.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.io.MoreFiles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.metadata.KeySummary;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.value.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Reads files without a database, into lines that are easy to compare. */
final class Reading {
  final List<String> notices = new ArrayList<>();
  private final Path folder;
  private ImmutableListMultimap<Field, String> columns = ImmutableListMultimap.of();
  private Map<String, CellType> types = Map.of();
  Map<String, String> idSpaces = Map.of();
  @Nullable Character separator;
  @Nullable Integer headerLine;
  char arraySeparator = ';';
  Charset encoding = UTF_8;
  Set<Convention> conventions = Set.of();
  List<String> header = List.of();
  boolean infersTypes = true;
  boolean backslashEscapes;

  Reading(Path folder) {
    this.folder = folder;
  }

  /** Takes the columns of --id, --label, --from and --to, in that order, with null for none. */
  @CanIgnoreReturnValue
  Reading naming(Map<String, CellType> given, String... names) {
    List<Field> fields = List.of(Field.ID, Field.LABEL, Field.SOURCE_ID, Field.TARGET_ID);
    ImmutableListMultimap.Builder<Field, String> named = ImmutableListMultimap.builder();
    IntStream.range(0, names.length)
        .filter(i -> names[i] != null)
        .forEach(i -> named.put(fields.get(i), names[i]));
    types = given;
    columns = named.build();
    return this;
  }

  /** Repeats a flag, in the place of what it has named so far. */
  @CanIgnoreReturnValue
  Reading repeating(Field field, String... names) {
    columns =
        ImmutableListMultimap.<Field, String>builder()
            .putAll(Multimaps.filterKeys(columns, each -> each != field))
            .putAll(field, names)
            .build();
    return this;
  }

  List<String> of(String name, String content) throws IOException {
    return of(name, content.getBytes(UTF_8));
  }

  List<String> of(String name, byte[] content) throws IOException {
    MoreFiles.createParentDirectories(folder.resolve(name));
    return of(Files.write(folder.resolve(name), content));
  }

  List<String> of(Path path) {
    List<String> elements = new ArrayList<>();
    ReadOptions options =
        new ReadOptions(
            columns,
            types,
            idSpaces,
            separator,
            headerLine,
            arraySeparator,
            encoding,
            conventions,
            header,
            infersTypes,
            backslashEscapes);
    Sources sources = new Sources(List.of(path), options, KeySummary.EMPTY, notices::add);
    for (InputFile source : sources.all()) {
      source.read(
          entry -> {
            try {
              elements.add(describe(entry.parser().get()));
            } catch (BadRow e) {
              throw e.at(entry.place());
            }
          },
          bytes -> {});
    }
    sources.checkFlags();
    return elements;
  }

  static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(content);
    }
    return packed.toByteArray();
  }

  /** Such as {@code k knows a>b since=int:2001}. */
  private static String describe(ParsedElement element) {
    StringBuilder line = new StringBuilder(element.id() + " " + element.label());
    if (element.ends() != null) {
      line.append(" " + element.ends().from() + ">" + element.ends().to());
    }
    new TreeMap<>(element.properties())
        .forEach(
            (key, values) ->
                values.forEach(
                    each ->
                        line.append(
                            " %s=%s%s%s"
                                .formatted(
                                    key,
                                    each.value() instanceof String
                                        ? ""
                                        : Values.kindOf(each.value()).tag() + ":",
                                    each.value(),
                                    each.meta().isEmpty() ? "" : new TreeMap<>(each.meta())))));
    return line.toString();
  }
}

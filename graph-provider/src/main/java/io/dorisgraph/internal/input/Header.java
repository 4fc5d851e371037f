package io.dorisgraph.internal.input;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The columns of a table, and which of them give the id, the label and the ends.
 *
 * @param defaultLabel that of rows which have no column for one
 */
record Header(List<Column> columns, Map<Field, Column> fields, String defaultLabel) {
  private static final Pattern NEO4J_LABEL =
      Pattern.compile("(?i)\\{(?:[^{}]*,)?\\s*label\\s*:\\s*([^,{}\\s]+)");
  private static final ImmutableList<String> LIKELY_IDS =
      ImmutableList.of("id", "_id", "key", "uuid");
  private static final ImmutableMap<String, String> LIKELY_ENDS =
      ImmutableMap.of("from", "to", "source", "target", "src", "dst", "start", "end", "OUT", "IN");

  /** Whether a table with these names holds vertices or edges. */
  static boolean isOne(List<String> names, ColumnSyntax syntax, ColumnFlags flags) {
    List<String> bare = Lists.transform(names, name -> bare(name, syntax));
    return names.stream().anyMatch(syntax::namesAnId)
        || flags.find(Field.ID, bare).isPresent()
        || flags.findsEnds(bare);
  }

  /** Says how to make one of a table that is none. */
  static String advice(List<String> names) {
    Map<String, String> known = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    names.forEach(name -> known.putIfAbsent(name.strip(), name.strip()));
    String guess =
        Stream.concat(
                LIKELY_ENDS.entrySet().stream()
                    .filter(
                        ends ->
                            known.containsKey(ends.getKey()) && known.containsKey(ends.getValue()))
                    .map(
                        ends ->
                            "--from "
                                + known.get(ends.getKey())
                                + " --to "
                                + known.get(ends.getValue())),
                LIKELY_IDS.stream().filter(known::containsKey).map(id -> "--id " + known.get(id)))
            .findFirst()
            .map(", perhaps as %s"::formatted)
            .orElse("");
    return "no header of vertices or edges was found%s. Name the column of the ids with --id, or those of an edge's ends with --from and --to%s. Columns called ~id, ~from and ~to, or :ID, :START_ID and :END_ID, need no flag"
        .formatted(names.isEmpty() ? "" : " among " + Texts.quote(names), guess);
  }

  /** Takes the label that the file's name gives. Throws {@link BadRow}. */
  static Header parse(List<String> names, ColumnSyntax syntax, ColumnFlags flags, String label) {
    boolean neptuneVertices =
        names.stream().anyMatch(name -> name.strip().equalsIgnoreCase("~id"))
            && names.stream().noneMatch(name -> name.strip().equalsIgnoreCase("~from"));
    List<Column> columns = new ArrayList<>();
    Map<Field, Column> fields = new EnumMap<>(Field.class);
    Map<String, Column> properties = new LinkedHashMap<>();
    for (String name : names) {
      if (!Texts.isWellFormed(name)) {
        throw BadRow.notText(null);
      }
      Column column = typed(syntax.column(columns.size(), name, neptuneVertices), flags);
      Column.Property property = column.property();
      if ((column.field() != null && fields.put(column.field(), column) != null)
          || (property != null && properties.put(property.key(), column) != null)) {
        throw new BadRow(column, "an earlier column means the same");
      }
      columns.add(column);
    }
    flags.see(properties.keySet());
    named(fields.keySet(), properties.keySet(), flags)
        .forEach(
            (key, field) -> {
              Column column =
                  requireNonNull(properties.get(key)).giving(field, flags.idPrefix(key, label));
              columns.set(column.index(), column);
              fields.put(field, column);
            });
    if (fields.containsKey(Field.SOURCE_ID) != fields.containsKey(Field.TARGET_ID)) {
      throw new BadRow("edges need a column for each end: ~from and ~to, or :START_ID and :END_ID");
    } else if (!fields.containsKey(Field.ID) && !fields.containsKey(Field.SOURCE_ID)) {
      throw new BadRow(advice(names));
    }
    Column id = fields.get(Field.ID);
    Matcher stated = NEO4J_LABEL.matcher(id == null ? "" : id.name());
    return new Header(columns, fields, stated.find() ? stated.group(1) : label);
  }

  Optional<String> describe(Field field) {
    return Optional.ofNullable(fields.get(field)).map(Column::toString);
  }

  /** The fields that flags give to keys. One end alone is just a property. */
  private static Map<String, Field> named(Set<Field> taken, Set<String> keys, ColumnFlags flags) {
    Map<String, Field> named = new LinkedHashMap<>();
    boolean hasEnds = flags.findsEnds(keys);
    for (Field field : List.of(Field.SOURCE_ID, Field.TARGET_ID, Field.ID, Field.LABEL)) {
      if (!taken.contains(field) && (hasEnds || field == Field.ID || field == Field.LABEL)) {
        flags.find(field, keys).ifPresent(key -> named.putIfAbsent(key, field));
      }
    }
    return named;
  }

  private static Column typed(Column column, ColumnFlags flags) {
    Column.Property property = column.property();
    return property == null || property.type() != null
        ? column
        : Column.of(
            column.index(),
            column.name(),
            Column.Property.of(property.key(), flags.type(property.key()).orElse(null)));
  }

  private static String bare(String name, ColumnSyntax syntax) {
    try {
      Column.Property property = syntax.column(0, name, false).property();
      return property == null ? name : property.key();
    } catch (BadRow e) {
      return name;
    }
  }
}

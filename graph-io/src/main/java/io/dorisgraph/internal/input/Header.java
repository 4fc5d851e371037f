package io.dorisgraph.internal.input;

import com.google.common.collect.Lists;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.store.load.SetKeys;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a table, and which of them give the id, the label and the ends.
 *
 * @param labels the columns of which a row's first that is filled has its label. A table of both
 *     vertices and edges may have one for each.
 * @param defaultLabel that of rows which have no column for one
 * @param isPlain whether it follows no format's rules, such as that a column without a type is text
 */
record Header(
    List<Column> columns,
    Map<Field, Column> fields,
    List<Column> labels,
    String defaultLabel,
    boolean isPlain) {

  /** Whether a format's own names, or flags, say that the table holds vertices or edges. */
  static boolean isOne(List<String> names, ColumnSyntax syntax, ColumnFlags flags) {
    List<String> keys = keys(names, syntax);
    return names.stream().anyMatch(syntax::namesAnId)
        || (syntax == ColumnSyntax.CSV && ApocCsv.isOne(names))
        || flags.find(Field.ID, keys).isPresent()
        || flags.findsEnds(keys);
  }

  /** The names without their types. */
  static List<String> keys(List<String> names, ColumnSyntax syntax) {
    return List.copyOf(Lists.transform(names, name -> key(name, syntax)));
  }

  /** Takes the label that the file's name gives. Throws {@link BadRow}. */
  static Header parse(List<String> names, ColumnSyntax syntax, ColumnFlags flags, String label) {
    return new HeaderParser(syntax, flags, label).parse(names);
  }

  Optional<String> describe(Field field) {
    return Optional.ofNullable(fields.get(field)).map(Column::toString);
  }

  /**
   * Takes which cells of a row are filled. Beside edges, a row with an id and no end is a vertex.
   */
  Entity entity(IntPredicate isFilled) {
    boolean isVertex =
        !fields.containsKey(Field.SOURCE_ID)
            || (has(Field.ID, isFilled)
                && !has(Field.SOURCE_ID, isFilled)
                && !has(Field.TARGET_ID, isFilled));
    return isVertex ? Entity.VERTEX : Entity.EDGE;
  }

  /** The column of a row's label: the first that is filled, or else the last. */
  @Nullable Column label(IntPredicate isFilled) {
    Column label = null;
    for (Column each : labels) {
      label = label != null && isFilled.test(label.index()) ? label : each;
    }
    return label;
  }

  InputFile.Holds holds() {
    if (!fields.containsKey(Field.SOURCE_ID)) {
      return InputFile.Holds.VERTICES;
    }
    boolean isApocs = ApocCsv.isOne(Lists.transform(columns, Column::name));
    return isPlain && !isApocs ? InputFile.Holds.EDGE_LIST : InputFile.Holds.EDGES;
  }

  SetKeys setKeys() {
    return new SetKeys(keysOf(Column.Cardinality.SET), keysOf(Column.Cardinality.IMPLIED_SET));
  }

  private Set<String> keysOf(Column.Cardinality cardinality) {
    return columns.stream()
        .flatMap(column -> Stream.ofNullable(column.property()))
        .filter(property -> property.cardinality() == cardinality)
        .map(Column.Property::key)
        .collect(Collectors.toUnmodifiableSet());
  }

  private boolean has(Field field, IntPredicate isFilled) {
    Column column = fields.get(field);
    return column != null && isFilled.test(column.index());
  }

  private static String key(String name, ColumnSyntax syntax) {
    try {
      Column.Property property = syntax.column(0, name, false).property();
      return property == null ? name : property.key();
    } catch (BadRow e) {
      return name;
    }
  }
}

package io.dorisgraph.internal.input;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import io.dorisgraph.internal.row.Field;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The table in which Neo4j's APOC exports nodes and relationships together. */
final class ApocCsv {
  private static final ImmutableMap<String, Field> FIELDS =
      ImmutableMap.of(
          "_id", Field.ID,
          "_labels", Field.LABEL,
          "_start", Field.SOURCE_ID,
          "_end", Field.TARGET_ID,
          "_type", Field.LABEL);

  /** What its option useTypes adds to these names. */
  private static final Pattern TYPE = Pattern.compile(":(id|label)$");

  private ApocCsv() {}

  static boolean isOne(List<String> names) {
    return names.stream().map(ApocCsv::bare).toList().containsAll(FIELDS.keySet());
  }

  /** Whether the header has types, so that a column without one is text. */
  static boolean hasTypes(List<String> names) {
    return names.stream().anyMatch("_id:id"::equalsIgnoreCase);
  }

  /** The column, if it is one of the five that are no property. */
  static Optional<Column> column(int index, String name) {
    return Optional.ofNullable(FIELDS.get(bare(name)))
        .map(field -> new Column(index, bare(name), field, "", null));
  }

  /** Whether the column has a colon in front of each label. */
  static boolean listsLabels(Column column) {
    return column.name().equals("_labels");
  }

  private static String bare(String name) {
    return TYPE.matcher(Ascii.toLowerCase(name.strip())).replaceFirst("");
  }
}

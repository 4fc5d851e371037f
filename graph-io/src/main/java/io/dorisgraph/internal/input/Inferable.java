package io.dorisgraph.internal.input;

import java.util.Map;
import java.util.Set;

/** A file with columns of text that nothing gives a type. */
interface Inferable extends InputFile {
  /** What the cells of those columns show. This may read the whole file. */
  Map<Key, ColumnSurvey> survey();

  /** The types that its other columns have been given, at least for the wanted keys. */
  default Map<Key, CellType> declared(Set<Key> wanted) {
    return Map.of();
  }

  /** Takes types for some of the keys that were surveyed. The rest stay text. */
  InputFile withTypes(Map<Key, CellType> types);
}

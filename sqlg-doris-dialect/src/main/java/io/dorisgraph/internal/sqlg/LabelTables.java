package io.dorisgraph.internal.sqlg;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Table;
import com.google.common.collect.TreeBasedTable;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.value.Values;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.umlg.sqlg.structure.PropertyType;

/**
 * The labels of a world as Sqlg needs them: each with fixed keys, and each key with one type.
 *
 * @param keys the types of each label's keys
 * @param ends for each edge label, the pairs of vertex labels that it joins
 */
public record LabelTables(
    Table<Entity, String, Map<String, PropertyType>> keys,
    SetMultimap<String, LabelTables.Ends> ends) {
  /** The key of an element's id, encoded so that Sqlg can paste it into SQL and parse it again. */
  static final String IDENTIFIER = "_key";

  /** The key of an element's id as it is. */
  static final String ID = "_id";

  private static final Logger LOG = LoggerFactory.getLogger(LabelTables.class);

  /** Sqlg gives these a meaning of its own. */
  private static final Pattern UNUSABLE =
      Pattern.compile("(?s)|ID|_key|_id|[VE]_.*|.*(__[IO]|~~~.*|[.\"`'?\\\\\\p{Cntrl}].*)|~.*");

  private static final ImmutableList<PropertyType> WIDENING =
      ImmutableList.of(PropertyType.INTEGER, PropertyType.LONG, PropertyType.DOUBLE);

  record Ends(String source, String target) {}

  public static LabelTables discover(ReadOnlyDatabase database, String world) {
    LabelTables tables = new LabelTables(TreeBasedTable.create(), LinkedHashMultimap.create());
    Set<String> leftOut = new TreeSet<>();
    for (Entity entity : Entity.values()) {
      database.forEach(world, entity, row -> tables.add(row, leftOut));
    }
    if (!leftOut.isEmpty()) {
      LOG.warn("Sqlg cannot name these labels and keys, and will not see them: {}", leftOut);
    }
    return tables;
  }

  private void add(ElementRow row, Set<String> leftOut) {
    List<String> ofEnds =
        row instanceof EdgeRow edge
            ? List.of(edge.source().label(), edge.target().label())
            : List.of();
    if (!isUsable(row.label(), leftOut)
        || !ofEnds.stream().allMatch(label -> isUsable(label, leftOut))) {
      return;
    }
    if (!ofEnds.isEmpty()) {
      ends.put(row.label(), new Ends(ofEnds.get(0), ofEnds.get(1)));
      ofEnds.forEach(label -> keysOf(Entity.VERTEX, label));
    }
    Map<String, PropertyType> types = keysOf(row.entity(), row.label());
    row.attributes()
        .asMap()
        .forEach(
            (key, values) -> {
              if (isUsable(key, leftOut) && values.get(0).value() != null) {
                types.merge(
                    key,
                    values.size() > 1 ? PropertyType.STRING : typeOf(values.get(0).value()),
                    LabelTables::common);
              }
            });
  }

  private Map<String, PropertyType> keysOf(Entity entity, String label) {
    return keys.row(entity).computeIfAbsent(label, unused -> new TreeMap<>());
  }

  private static boolean isUsable(String name, Set<String> leftOut) {
    if (UNUSABLE.matcher(name).matches()) {
      leftOut.add(name);
    }
    return !leftOut.contains(name);
  }

  private static PropertyType typeOf(@Nullable Object value) {
    return switch (Values.kindOf(value)) {
      case BOOLEAN -> PropertyType.BOOLEAN;
      case BYTE, SHORT, INTEGER -> PropertyType.INTEGER;
      case LONG -> PropertyType.LONG;
      case FLOAT, DOUBLE, SPECIAL_FLOAT, SPECIAL_DOUBLE, BIG_INTEGER, BIG_DECIMAL ->
          PropertyType.DOUBLE;
      default -> PropertyType.STRING;
    };
  }

  /** The wider of two numeric types. Any other mixture is read as text. */
  private static PropertyType common(PropertyType first, PropertyType second) {
    if (WIDENING.contains(first) && WIDENING.contains(second)) {
      return WIDENING.get(Math.max(WIDENING.indexOf(first), WIDENING.indexOf(second)));
    }
    return first.equals(second) ? first : PropertyType.STRING;
  }
}

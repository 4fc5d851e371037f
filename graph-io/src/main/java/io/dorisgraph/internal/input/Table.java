package io.dorisgraph.internal.input;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.Joiner;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.value.FileProperties;
import io.dorisgraph.internal.value.StoredProperty;
import io.dorisgraph.internal.value.Texts;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/**
 * Makes vertices or edges of rows, whichever format has them.
 *
 * @param splitsLabels whether a label's text may list several
 * @param inferred the types of the keys whose columns have none
 */
record Table(
    Header header,
    CellLocale spelling,
    char arraySeparator,
    boolean splitsLabels,
    Map<Key, CellType> inferred) {
  private static final JsonMapper JSON = new JsonMapper();

  Table(Header header, CellLocale spelling, char arraySeparator, boolean splitsLabels) {
    this(header, spelling, arraySeparator, splitsLabels, Map.of());
  }

  Table inferring(Map<Key, CellType> types) {
    return new Table(header, spelling, arraySeparator, splitsLabels, types);
  }

  /** Takes a cell for each column: text, a value of a typed format, or null for none. */
  ParsedElement parse(List<@Nullable Object> cells) {
    IntPredicate isFilled = index -> cells.get(index) != null;
    Entity entity = header.entity(isFilled);
    Column labelColumn = header.label(isFilled);
    Map<String, List<StoredProperty>> properties = new LinkedHashMap<>();
    Object exact = null;
    for (Column column : header.columns()) {
      Column.Property property = column.property();
      Object cell = cells.get(column.index());
      if (cell == null || (labelColumn != null && labelColumn.index() == column.index())) {
        continue;
      }
      if (property != null) {
        List<StoredProperty> values = values(entity, column, property, cell);
        if (!values.isEmpty() && properties.put(property.key(), values) != null) {
          throw new BadRow(column, "an earlier cell of this row has the same key");
        }
      } else if (column.field() == Field.LABEL) {
        throw new BadRow(column, "an earlier cell of this row has its label");
      } else if (column.name().equals(FileProperties.EXACT)) {
        exact = cell;
      }
    }
    if (exact != null) {
      refine(properties, exact);
    }
    boolean isEdge = entity == Entity.EDGE;
    String label = label(cells, labelColumn, isEdge);
    return new ParsedElement(
        isEdge && cell(cells, Field.ID) == null ? null : id(cells, Field.ID),
        label == null ? Vertex.DEFAULT_LABEL : label,
        labelColumn != null && isFilled.test(labelColumn.index()),
        isEdge
            ? new ParsedElement.Ends(id(cells, Field.SOURCE_ID), id(cells, Field.TARGET_ID))
            : null,
        properties);
  }

  private @Nullable Object cell(List<@Nullable Object> cells, Field field) {
    Column column = header.fields().get(field);
    return column == null ? null : cells.get(column.index());
  }

  private String id(List<@Nullable Object> cells, Field field) {
    Column column = requireNonNull(header.fields().get(field));
    String id = ParsedElement.id(cells.get(column.index()), column);
    return column.idSpace().isEmpty()
        ? id
        : ParsedElement.name("id", column.idSpace() + id, column);
  }

  /** Several labels become one, as Neptune shows them. */
  private @Nullable String label(
      List<@Nullable Object> cells, @Nullable Column column, boolean isEdge) {
    Object cell = column == null ? header.defaultLabel() : cells.get(column.index());
    String label = cell == null ? "" : cell.toString();
    if (cell instanceof List<?> several) {
      label = Joiner.on("::").skipNulls().join(several);
    } else if (column != null && ApocCsv.listsLabels(column) && label.startsWith(":")) {
      label = String.join("::", CsvText.split(label, ':'));
    } else if (splitsLabels && !isEdge && label.indexOf(arraySeparator) >= 0) {
      label = String.join("::", CsvText.split(label, arraySeparator));
    }
    if (label.isEmpty() && !isEdge) {
      return null;
    } else if (label.isEmpty() || Graph.Hidden.isHidden(label)) {
      throw new BadRow(column, "the label is missing, or starts with ~");
    }
    return ParsedElement.name("label", label, column);
  }

  private List<StoredProperty> values(
      Entity entity, Column column, Column.Property property, Object cell) {
    CellType type =
        property.type() != null || inferred.isEmpty()
            ? property.type()
            : inferred.get(new Key(entity, property.key()));
    if (type == null) {
      return List.of(StoredProperty.of(cell));
    } else if (cell instanceof String text && type.isAbsent(text)) {
      return List.of();
    } else if (type == CellType.EXACT) {
      return exact(cell.toString())
          .orElseThrow(() -> new BadCell("is no exact entry").in(column, cell.toString()));
    } else if (property.plurality() == Column.Plurality.ONE && !(cell instanceof List)) {
      return List.of(StoredProperty.of(convert(column, type, property.zone(), cell)));
    }
    List<?> members =
        cell instanceof List<?> list ? list : CsvText.split(cell.toString(), arraySeparator);
    List<?> values =
        members.stream()
            .map(member -> member == null ? null : convert(column, type, property.zone(), member))
            .toList();
    if (property.plurality() == Column.Plurality.MULTI && entity == Entity.VERTEX) {
      return ParsedElement.several(values.stream().distinct().toList());
    }
    return cell.equals("") ? List.of() : List.of(StoredProperty.of(values));
  }

  private Object convert(Column column, CellType type, ZoneId zone, Object cell) {
    String text = ParsedElement.text(cell);
    try {
      return type.parse(text, cell instanceof String ? spelling : CellLocale.STANDARD, zone);
    } catch (BadCell e) {
      throw e.in(column, text);
    }
  }

  /** An exact entry counts only while no one has edited the plain value beside it. */
  private static void refine(Map<String, List<StoredProperty>> properties, Object entries) {
    JsonNode json = entries instanceof String text ? json(text) : JSON.valueToTree(entries);
    if (!json.isObject()) {
      throw new BadRow(FileProperties.EXACT + " is not as DorisGraph wrote it");
    }
    json.forEachEntry(
        (key, entry) -> {
          List<StoredProperty> exact =
              FileProperties.readExact(entry)
                  .orElseThrow(
                      () ->
                          new BadRow(
                              "%s has no exact entry for %s"
                                  .formatted(FileProperties.EXACT, Texts.quote(key))));
          List<StoredProperty> plain =
              properties.getOrDefault(key, List.of(StoredProperty.of(null)));
          if (!plain.isEmpty() && FileProperties.agrees(exact, plain.get(0).value())) {
            properties.put(key, exact);
          }
        });
  }

  private static Optional<List<StoredProperty>> exact(String cell) {
    return FileProperties.readExact(json(cell));
  }

  private static JsonNode json(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }
}

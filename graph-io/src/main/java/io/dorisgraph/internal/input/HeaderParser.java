package io.dorisgraph.internal.input;

import static java.util.Objects.requireNonNull;

import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives each column of one header its part: by its own name, a flag or a usual name, in turn. */
final class HeaderParser {
  private static final Pattern NEO4J_LABEL =
      Pattern.compile("(?i)\\{(?:[^{}]*,)?\\s*label\\s*:\\s*([^,{}\\s]+)");
  private static final String REPEATED = "an earlier column means the same";

  private final ColumnSyntax syntax;
  private final ColumnFlags flags;
  private final String fileLabel;
  private final List<Column> columns = new ArrayList<>();
  private final Map<Field, Column> fields = new EnumMap<>(Field.class);
  private final List<Column> labels = new ArrayList<>();

  HeaderParser(ColumnSyntax syntax, ColumnFlags flags, String fileLabel) {
    this.syntax = syntax;
    this.flags = flags;
    this.fileLabel = fileLabel;
  }

  /** Throws {@link BadRow}. */
  Header parse(List<String> names) {
    boolean isApocs = syntax == ColumnSyntax.CSV && ApocCsv.isOne(names);
    readNames(names, isApocs);
    boolean isPlain =
        isApocs ? !ApocCsv.hasTypes(names) : names.stream().noneMatch(syntax::namesAnId);
    followFlags();
    if (isPlain && !fields.containsKey(Field.ID)) {
      followUsualNames();
    }
    if (fields.containsKey(Field.SOURCE_ID) != fields.containsKey(Field.TARGET_ID)) {
      throw new BadRow("edges need a column for each end: ~from and ~to, or :START_ID and :END_ID");
    } else if (!fields.containsKey(Field.ID) && !fields.containsKey(Field.SOURCE_ID)) {
      throw new BadRow(CommonColumnNames.advice(names));
    }
    followFlagsForLabels();
    checkRepeats();
    Column id = fields.get(Field.ID);
    Matcher stated = NEO4J_LABEL.matcher(id == null ? "" : id.name());
    return new Header(
        columns, fields, labels, stated.find() ? stated.group(1) : fileLabel, isPlain);
  }

  private void readNames(List<String> names, boolean isApocs) {
    boolean isNeptunes = names.stream().anyMatch(name -> name.strip().equalsIgnoreCase("~id"));
    for (String name : names) {
      if (!Texts.isWellFormed(name)) {
        throw BadRow.notText(null);
      }
      int index = columns.size();
      Optional<Column> apocs = isApocs ? ApocCsv.column(index, name) : Optional.empty();
      Column column = apocs.orElseGet(() -> typed(syntax.column(index, name, isNeptunes)));
      Column.Property property = column.property();
      Field field = column.field();
      columns.add(column);
      if (property != null) {
        flags.see(List.of(property.key()));
      }
      if (field == Field.LABEL) {
        labels.add(column);
        fields.putIfAbsent(field, column);
      } else if (field != null && fields.put(field, column) != null) {
        throw new BadRow(column, REPEATED);
      }
      if (apocs.isPresent()) {
        flags.see(List.of(column.name()));
        if (field != Field.LABEL) {
          give(index, column.name(), requireNonNull(field));
        }
      }
    }
  }

  /** One end alone is just a property. */
  private void followFlags() {
    if (!fields.containsKey(Field.SOURCE_ID) && !fields.containsKey(Field.TARGET_ID)) {
      flags.ends(keys(), syntax != ColumnSyntax.JSON).ifPresent(this::giveEnds);
    }
    if (!fields.containsKey(Field.ID)) {
      flags.find(Field.ID, keys()).ifPresent(key -> give(key, Field.ID));
    }
  }

  private void followUsualNames() {
    List<String> keys = keys();
    Optional<String> id = CommonColumnNames.id(keys);
    if (!fields.containsKey(Field.SOURCE_ID)) {
      Optional<EndColumns> ends = CommonColumnNames.ends(keys);
      Optional<EndColumns> possible = CommonColumnNames.possibleEnds(keys);
      if (ends.isEmpty() && possible.isPresent() && id.isPresent()) {
        throw new BadRow(
            "these may be vertices or edges. Say which with --id %s, or with %s"
                .formatted(id.get(), possible.get().asFlags(keys)));
      }
      ends.ifPresent(this::giveEnds);
    }
    // An edge needs no id, so there a type says that the column is meant as a property.
    id.filter(key -> !fields.containsKey(Field.SOURCE_ID) || isUntyped(keys.indexOf(key)))
        .ifPresent(key -> give(key, Field.ID));
  }

  /** A second such column stays a property of the rows that fill the first. */
  private void followFlagsForLabels() {
    List<String> keys = keys();
    Optional<String> first = labels.isEmpty() ? flags.find(Field.LABEL, keys) : Optional.empty();
    if (first.isPresent()) {
      give(first.get(), Field.LABEL);
      labels.add(columns.get(keys.indexOf(first.get())));
      if (mayHoldBoth()) {
        flags.labels(keys()).stream()
            .limit(1)
            .forEach(key -> labels.add(columns.get(keys.indexOf(key))));
      }
    }
  }

  /** Where vertices and edges each have their label, each may have a column for a key, too. */
  private void checkRepeats() {
    if (labels.size() > (mayHoldBoth() ? 2 : 1)) {
      throw new BadRow(labels.get(labels.size() - 1), REPEATED);
    }
    Map<String, Integer> counts = new HashMap<>();
    for (Column column : columns) {
      Column.Property property = column.property();
      if (property != null
          && counts.merge(property.key(), 1, Integer::sum) > Math.max(labels.size(), 1)) {
        throw new BadRow(column, REPEATED);
      }
    }
  }

  private boolean mayHoldBoth() {
    return fields.containsKey(Field.ID) && fields.containsKey(Field.SOURCE_ID);
  }

  private boolean isUntyped(int index) {
    return requireNonNull(columns.get(index).property()).type() == null;
  }

  /** The key of each column that has no other part yet, and for the rest a text that no key is. */
  private List<String> keys() {
    return columns.stream()
        .map(
            column -> {
              Column.Property property = column.property();
              return property == null || column.field() != null ? "~" : property.key();
            })
        .toList();
  }

  private void giveEnds(EndColumns ends) {
    List<String> keys = keys();
    give(ends.from(), keys.get(ends.from()), Field.SOURCE_ID);
    give(ends.to(), keys.get(ends.to()), Field.TARGET_ID);
  }

  private void give(String key, Field field) {
    List<String> keys = keys();
    if (keys.indexOf(key) != keys.lastIndexOf(key)) {
      throw new BadRow(columns.get(keys.lastIndexOf(key)), REPEATED);
    }
    give(keys.indexOf(key), key, field);
  }

  private void give(int index, String key, Field field) {
    Column column = columns.get(index).giving(field, flags.idPrefix(key, fileLabel));
    columns.set(index, column);
    fields.put(field, column);
  }

  private Column typed(Column column) {
    Column.Property property = column.property();
    return property == null || property.type() != null
        ? column
        : Column.of(
            column.index(),
            column.name(),
            Column.Property.of(property.key(), flags.type(property.key()).orElse(null)));
  }
}

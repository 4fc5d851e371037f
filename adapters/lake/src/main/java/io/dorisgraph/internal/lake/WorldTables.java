package io.dorisgraph.internal.lake;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.dorisgraph.internal.index.Index;
import io.dorisgraph.internal.layout.table.IndexTable;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.store.DatabaseIdentity;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.Document;
import io.dorisgraph.internal.value.StoredProperty;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The vertices and edges of one world in the lake, and what the tables' properties say of them. */
record WorldTables(ImmutableMap<Entity, LakeTable> tables) {
  private static final String SOURCE = "dorisgraph.source.";
  private static final String SNAPSHOT = "dorisgraph.snapshot";
  private static final String INDEXES = "dorisgraph.index.";
  private static final String VARIABLES = "dorisgraph.variables.";
  private static final String TAGS = "dorisgraph.tag.";

  /**
   * The state that was published.
   *
   * @param version see {@link Store#version}
   */
  record Source(String database, String world, long born, long commit, String version) {
    static Source of(Store store, DatabaseIdentity identity, WorldAt point) {
      return new Source(
          identity.name(),
          point.name(),
          store.worlds().get(point.name()).born(),
          point.commit(),
          store.tables().format().isPresent() ? store.version(point.commit()) : "");
    }

    /** An image of a whole disk has even the same identity, and only its commits give it away. */
    boolean isOf(Store store, DatabaseIdentity identity) {
      return database.equals(identity.name())
          && (database.isEmpty() || version.equals(store.version(commit)));
    }
  }

  static WorldTables empty(Lake lake) {
    return new WorldTables(
        Maps.toMap(
            List.of(Entity.values()),
            entity ->
                LakeTable.create(
                    lake, entity.table(), new ElementRecords(entity).schema(), Map.of())));
  }

  static Optional<WorldTables> in(LakeRef reference) {
    return reference
        .table(Entity.VERTEX.table())
        .flatMap(
            vertices ->
                reference
                    .table(Entity.EDGE.table())
                    .map(
                        edges ->
                            new WorldTables(
                                ImmutableMap.of(Entity.VERTEX, vertices, Entity.EDGE, edges))));
  }

  LakeTable of(Entity entity) {
    return requireNonNull(tables.get(entity));
  }

  WorldTables copy() {
    return new WorldTables(Maps.toMap(tables.keySet(), entity -> of(entity).copy()));
  }

  Map<String, LakeTable> byName() {
    return tables.keySet().stream().collect(Collectors.toMap(Entity::table, this::of));
  }

  /** All that the properties say. */
  Map<String, String> description() {
    return of(Entity.VERTEX).properties("dorisgraph.");
  }

  Optional<Source> source() {
    Map<String, String> values = of(Entity.VERTEX).properties(SOURCE);
    Function<String, String> value = name -> requireNonNull(values.get(name));
    return values.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Source(
                value.apply("database"),
                value.apply("world"),
                Long.parseLong(value.apply("born")),
                Long.parseLong(value.apply("commit")),
                value.apply("version")));
  }

  /** Whether no other program has written to the table since its {@link #source} was set. */
  boolean isUntouched(Entity entity) {
    return of(entity)
        .property(SNAPSHOT)
        .equals(Optional.of(Long.toString(of(entity).snapshotId())));
  }

  void setSource(Source source) {
    of(Entity.VERTEX)
        .setProperties(
            SOURCE,
            Map.of(
                "database",
                source.database(),
                "world",
                source.world(),
                "born",
                Long.toString(source.born()),
                "commit",
                Long.toString(source.commit()),
                "version",
                source.version()));
    tables
        .values()
        .forEach(
            table -> table.setProperties(SNAPSHOT, Map.of("", Long.toString(table.snapshotId()))));
  }

  List<Index> indexes() {
    return of(Entity.VERTEX).properties(INDEXES).entrySet().stream()
        .map(
            each ->
                IndexTable.parse(
                    each.getKey().substring(0, each.getKey().indexOf('.')), each.getValue()))
        .toList();
  }

  void setIndexes(List<Index> indexes) {
    of(Entity.VERTEX)
        .setProperties(
            INDEXES,
            indexes.stream()
                .collect(
                    Collectors.toMap(
                        index -> index.type() + "." + index.name(), IndexTable::definition)));
  }

  Map<String, Object> variables() {
    Map<String, String> document = of(Entity.VERTEX).properties(VARIABLES);
    return Maps.transformValues(
        Attributes.stored(document.get("plain"), document.get("exact"), null, false).asMap(),
        values -> requireNonNull(values.get(0).value()));
  }

  void setVariables(Map<String, Object> variables) {
    Document document =
        Attributes.of(
                Maps.transformValues(
                    new TreeMap<>(variables), value -> List.of(StoredProperty.of(value))))
            .document();
    of(Entity.VERTEX)
        .setProperties(
            VARIABLES,
            Map.of("plain", document.plain(), "exact", requireNonNullElse(document.exact(), "{}")));
  }

  /** The commit of each of the world's tags that has been published. */
  Map<String, Long> tags() {
    return Maps.transformValues(of(Entity.VERTEX).properties(TAGS), Long::valueOf);
  }

  void setTags(Map<String, Long> tags) {
    of(Entity.VERTEX).setProperties(TAGS, Maps.transformValues(tags, String::valueOf));
  }
}

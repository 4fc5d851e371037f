package io.dorisgraph.internal.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.ImmutableMap;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.index.Index;
import io.dorisgraph.internal.index.TextIndex;
import io.dorisgraph.internal.index.UniqueKey;
import io.dorisgraph.internal.index.VectorIndex;
import io.dorisgraph.internal.layout.Batch;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.value.Texts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The indexes of a database. Making or dropping one is a commit, which adds a row to graph_index,
 * so every later commit of any process knows of it.
 */
public final class IndexCatalog {
  private static final String TABLE = "graph_index";
  private static final String DROPPED = "dropped";
  private static final Column WORLD = new Column("world_id", SqlType.TEXT);
  private static final Column NAME = new Column("index_name", SqlType.TEXT);
  private static final Column TYPE = new Column("index_type", SqlType.TEXT);
  private static final Column DEFINITION = new Column("index_definition", SqlType.TEXT);
  private static final Column COMMIT = new Column("commit_no", SqlType.INTEGER);
  private static final JsonMapper JSON = new JsonMapper();
  private static final ImmutableMap<String, Class<? extends Index>> TYPES =
      ImmutableMap.of(
          UniqueKey.TYPE,
          UniqueKey.class,
          TextIndex.TYPE,
          TextIndex.class,
          VectorIndex.TYPE,
          VectorIndex.class);

  private record Known(long commit, List<Index> indexes) {}

  private final Tables tables;
  private final Catalog catalog;
  private volatile Known known;

  IndexCatalog(Tables tables, Catalog catalog) {
    this.tables = tables;
    this.catalog = catalog;
    this.known = read();
  }

  /** The world's indexes, as of the last commit that this process knows of. */
  public <T extends Index> List<T> of(String world, Class<T> type) {
    Known current = known;
    if (catalog.topicVersions().since(current.commit(), world, Set.of(Topics.INDEXES))) {
      current = read();
      known = current;
    }
    return current.indexes().stream()
        .filter(index -> index.world().equals(world) && type.isInstance(index))
        .map(type::cast)
        .toList();
  }

  public Index named(String world, String name) {
    return of(world, Index.class).stream()
        .filter(index -> index.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new DorisGraphException(
                    ErrorCode.INVALID_ARGUMENT,
                    "the world %s has no index %s; dorisgraph.index.list names those that it has"
                        .formatted(Texts.quote(world), Texts.quote(name))));
  }

  /** Those of all worlds, read afresh. */
  public List<Index> all() {
    return read().indexes();
  }

  /** The indexes that a world had at some point. */
  public List<Index> at(WorldAt world) {
    return read(world.commit()).stream()
        .filter(index -> index.world().equals(world.name()))
        .toList();
  }

  /** The rows with which a commit makes or drops indexes. */
  static Batch rows(List<Index> indexes, boolean drops, long commit) {
    return Batch.of(TABLE, indexes)
        .text(WORLD.name(), Index::world)
        .text(NAME.name(), Index::name)
        .text(TYPE.name(), each -> drops ? DROPPED : each.type())
        .text(DEFINITION.name(), IndexCatalog::definition)
        .constant(COMMIT.name(), Literal.of(commit))
        .build();
  }

  private Known read() {
    long commit = catalog.lastCommit();
    return new Known(commit, read(Long.MAX_VALUE));
  }

  private List<Index> read(long upTo) {
    Map<List<String>, Index> latest = new LinkedHashMap<>();
    if (tables.format().isPresent() && tables.layout().has(TABLE, NAME.name())) {
      String sql =
          "SELECT world_id, index_name, index_type, index_definition, commit_no FROM graph_index WHERE commit_no <= %s ORDER BY commit_no"
              .formatted(upTo);
      for (Row row :
          tables.engine().query(sql, List.of(WORLD, NAME, TYPE, DEFINITION, COMMIT)).toList()) {
        latest.compute(
            List.of(row.text(WORLD), row.text(NAME)),
            (name, earlier) ->
                row.text(TYPE).equals(DROPPED)
                    ? null
                    : parse(row.text(TYPE), row.text(DEFINITION)));
      }
    }
    return List.copyOf(latest.values());
  }

  public static String definition(Index index) {
    return JSON.valueToTree(index).toString();
  }

  public static Index parse(String type, String definition) {
    try {
      return JSON.readValue(definition, requireNonNull(TYPES.get(type)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package io.dorisgraph.internal.store;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.dorisgraph.internal.index.Index;
import io.dorisgraph.internal.index.SearchIndex;
import io.dorisgraph.internal.index.UniqueKey;
import io.dorisgraph.internal.index.VectorIndex;
import io.dorisgraph.internal.layout.Batch;
import io.dorisgraph.internal.layout.Edits;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.layout.doris.DorisVectors;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.settings.ResourceSettings;
import io.dorisgraph.internal.sql.plan.World;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a world's indexes ask of each write: unique values, vectors that fit, and the form of its
 * rows.
 */
public final class IndexRules {
  /** Looks vertices up by value, which takes the compiler. */
  public interface Finder {
    /** The ids of the committed vertices of a label that have one of the values under each key. */
    List<String> find(String world, String label, Map<String, List<Object>> values);
  }

  private final Tables tables;
  private final IndexCatalog catalog;
  private final ElementReader reader;
  private final ResourceSettings resources;
  private volatile @Nullable Finder finder;

  IndexRules(
      Tables tables, IndexCatalog catalog, ElementReader reader, ResourceSettings resources) {
    this.tables = tables;
    this.catalog = catalog;
    this.reader = reader;
    this.resources = resources;
  }

  public void findWith(Finder given) {
    finder = given;
  }

  /** Describes each pair of vertices that these changes would make alike under a unique key. */
  public List<String> clashes(String world, List<Change> changes) {
    if (catalog.of(world, UniqueKey.class).isEmpty()) {
      return List.of();
    }
    CommitRequest request = CommitRequest.of(world, changes);
    return uniqueChecks(world, List.of(request))
        .flatMap(check -> check.clashes(request).stream())
        .toList();
  }

  /**
   * The changes in the form that the world stores. Refuses a vector or an element that does not
   * fit.
   */
  public List<Change> asStored(String world, Collection<Change> changes) {
    return changes.stream().map(encoder(world)::apply).toList();
  }

  /** Refuses a vector that does not fit. */
  void verify(String world, ElementRow row) {
    if (row.entity() == Entity.VERTEX) {
      catalog
          .of(world, VectorIndex.class)
          .forEach(index -> index.vectorOf(row.id(), row.attributes()));
    }
  }

  public RowEncoder encoder(String world) {
    return encoder(catalog.of(world, SearchIndex.class));
  }

  RowEncoder encoder(List<SearchIndex> indexes) {
    return new RowEncoder(
        tables,
        indexes,
        SearchIndex.form(indexes, tables.format().isShared()),
        resources.maxElementCharacters());
  }

  /**
   * An index may have been made since a transaction wrote, so its vectors are checked again. Those
   * of a large one are checked as its volumes are written.
   */
  List<CommitCheck> checks(String world, CommitGroup group) {
    if (group.isLarge()) {
      return catalog.of(world, UniqueKey.class).stream()
          .<CommitCheck>map(index -> new LargeUniqueCheck(reader, requireNonNull(finder), index))
          .toList();
    }
    CommitCheck fits = request -> asStored(world, request.changesTo(world));
    return Stream.concat(Stream.of(fits), uniqueChecks(world, group.requests())).toList();
  }

  /** Refuses a load whose vertices, of these labels, would break a unique key. */
  void verifyLoad(World world, List<String> stages, Set<String> labels) {
    World loaded = world.under(Lists.transform(stages, World.StagedLayer::new));
    catalog.of(world.name(), UniqueKey.class).stream()
        .filter(index -> labels.contains(index.label()))
        .forEach(
            index -> new UniqueScan(tables, reader).verify(index, loaded, "nothing was loaded"));
  }

  /** The rows that go with a commit's edits, in the tables of Doris's vector indexes. */
  List<Batch> follow(Edits edits) {
    return vectorTables(edits.world()).stream().map(table -> table.rows(edits.changes())).toList();
  }

  /** A fork that shares its parent's rows has none in them: its own are searched locally. */
  List<DorisVectors> vectorTables(World world) {
    return world.isFork()
        ? List.of()
        : DorisVectors.of(tables, catalog.of(world.name(), Index.class));
  }

  private Stream<UniqueCheck> uniqueChecks(String world, List<CommitRequest> group) {
    return catalog.of(world, UniqueKey.class).stream()
        .map(index -> new UniqueCheck(reader, requireNonNull(finder), index, group));
  }
}

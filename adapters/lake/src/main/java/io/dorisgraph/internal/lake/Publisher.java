package io.dorisgraph.internal.lake;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.store.DatabaseIdentity;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.value.Texts;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Brings a world's branch up to date, with both of its tables in one commit of Nessie. */
record Publisher(Store store, DatabaseIdentity identity, Lake lake) {
  /** Takes whether to go on where the branch is another database's. Nessie keeps what it had. */
  @CanIgnoreReturnValue
  ImmutableMap<String, Object> publish(String name, boolean replaces) {
    synchronized (this) {
      return lake.attempt(() -> update(name, replaces));
    }
  }

  private ImmutableMap<String, Object> update(String name, boolean replaces) {
    store.catchUp();
    WorldEntry world = store.worlds().get(name);
    LakeRef branch = LakeRef.branch(lake, lake.names.branch(name));
    Optional<WorldTables> published = WorldTables.in(branch);
    boolean isOurs =
        published
            .flatMap(WorldTables::source)
            .filter(source -> source.isOf(store, identity))
            .isPresent();
    if (published.isPresent() && !isOurs && !replaces) {
      throw new DorisGraphException(
          ErrorCode.DUPLICATE_KEY,
          "another database has published %s on the branch %s; give this graph a 'project' of its own, or take the branch over with: dorisgraph lake publish --replace"
              .formatted(lake.names.namespace(), Texts.quote(branch.name())));
    }
    boolean continues =
        isOurs
            && published
                .flatMap(WorldTables::source)
                .filter(source -> source.born() == world.born() && source.world().equals(name))
                .isPresent();
    WorldTables tables =
        !continues && world.parent() != null
            ? ofParent(world.parent(), replaces)
            : published.map(WorldTables::copy).orElseGet(() -> WorldTables.empty(lake));
    long last = store.lastCommit();
    Delta.Size size = bringTo(tables, new WorldAt(name, last));
    Map<String, Long> tags =
        Maps.filterValues(store.worlds().tags(world), commit -> commit <= last);
    Map<String, Long> known = continues ? Map.copyOf(tables.tags()) : Map.of();
    tables.setTags(Map.of());
    for (Map.Entry<String, Long> tag : Sets.difference(tags.entrySet(), known.entrySet())) {
      WorldTables tagged = tables.copy();
      size = size.plus(bringTo(tagged, new WorldAt(name, tag.getValue())));
      LakeRef.tag(lake, lake.names.tag(name, tag.getKey()), tagged.byName());
    }
    tables.setTags(tags);
    long commit = tables.source().orElseThrow().commit();
    if (!size.equals(Delta.Size.NONE)
        || !published.map(WorldTables::description).equals(Optional.of(tables.description()))) {
      branch.commit(
          "Publish %s as of commit %s".formatted(lake.names.namespace(), commit), tables.byName());
    }
    return ImmutableMap.of(
        "world",
        name,
        "branch",
        branch.name(),
        "namespace",
        lake.names.namespace(),
        "commit",
        commit,
        "written",
        size.rows(),
        "removed",
        size.removals(),
        "bytes",
        size.bytes());
  }

  /** A fork begins with its parent's files, so that is published first if it never was. */
  private WorldTables ofParent(String parent, boolean replaces) {
    Supplier<Optional<WorldTables>> found =
        () -> LakeRef.find(lake, lake.names.branch(parent)).flatMap(WorldTables::in);
    return found
        .get()
        .or(
            () -> {
              publish(parent, replaces);
              return found.get();
            })
        .orElseThrow();
  }

  private Delta.Size bringTo(WorldTables tables, WorldAt point) {
    WorldAt state =
        new WorldAt(
            point.name(), store.tables().format().isPresent() ? store.commitLog().head(point) : 0);
    boolean shared = !store.writers().logsEveryWrite();
    Optional<WorldAt> from =
        tables
            .source()
            .filter(source -> !shared && source.isOf(store, identity))
            .filter(
                source ->
                    store
                        .worlds()
                        .find(source.world())
                        .filter(world -> world.born() == source.born())
                        .isPresent())
            .map(source -> new WorldAt(source.world(), source.commit()))
            .filter(store.worlds()::canRead);
    Delta.Size size = Delta.Size.NONE;
    for (Entity entity : Entity.values()) {
      TableUpdate update =
          new TableUpdate(
              store, tables.of(entity), entity, shared ? WorldAt.present(state.name()) : state);
      size = size.plus(update.run(from.filter(unused -> tables.isUntouched(entity))));
    }
    tables.setSource(WorldTables.Source.of(store, identity, state));
    tables.setIndexes(store.indexes().at(point));
    tables.setVariables(store.variables(state.name()).all());
    return size;
  }
}

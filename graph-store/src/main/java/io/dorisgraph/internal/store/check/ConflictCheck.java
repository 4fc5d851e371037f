package io.dorisgraph.internal.store.check;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.collect.Table;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.layout.WriterPolicy;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.EdgeRow;
import io.dorisgraph.internal.row.End;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.VertexRow;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.store.read.ElementReader;
import io.dorisgraph.internal.store.transaction.ChangeChunk;
import io.dorisgraph.internal.store.transaction.CommitRequest;
import io.dorisgraph.internal.value.Texts;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks transactions against what has been committed since they read. One reading serves a group
 * of them, or a part of a large one, and keeps none of its rows.
 */
final class ConflictCheck implements CommitCheck {
  /** A change, and the transaction that makes it. */
  private record Write(CommitRequest request, Change change) {}

  private final ElementReader reader;
  private final World world;
  private final WriterPolicy writers;

  /** The first reason to refuse each transaction. */
  private final IdentityHashMap<CommitRequest, DorisGraphException> refusals =
      new IdentityHashMap<>();

  /** No two transactions of the group may change the same element. */
  ConflictCheck(
      ElementReader reader, String worldName, List<CommitRequest> group, WriterPolicy writers) {
    this.reader = reader;
    this.world = reader.present(worldName);
    this.writers = writers;
    Iterable<Write> writes =
        Iterables.concat(
            Lists.transform(
                group,
                request ->
                    Lists.transform(
                        request.changesTo(worldName), change -> new Write(request, change))));
    for (List<Write> some : Iterables.partition(writes, partSize(group))) {
      if (refusals.size() == group.size()) {
        break;
      }
      checkRows(some);
      checkEdgesOfRemovedVertices(some);
    }
  }

  @Override
  public void verify(CommitRequest request) {
    DorisGraphException refusal = refusals.get(request);
    if (refusal != null) {
      throw refusal;
    }
  }

  /** Guava makes room for a whole part, however few the changes are. */
  private static int partSize(List<CommitRequest> group) {
    return Math.min(ChangeChunk.MAX_CHANGES, group.stream().mapToInt(CommitRequest::size).sum());
  }

  private void checkRows(List<Write> writes) {
    Map<Entity, Map<String, Change>> changes =
        Map.of(Entity.VERTEX, new HashMap<>(), Entity.EDGE, new HashMap<>());
    Set<String> endIds = new HashSet<>();
    for (Write write : writes) {
      requireNonNull(changes.get(write.change().entity())).put(write.change().id(), write.change());
      newEnds(write.change()).forEach(end -> endIds.add(end.id()));
    }
    Map<String, String> endLabels = new HashMap<>();
    // For each stored row that is to be changed: whether it is the version that the change saw.
    Table<Entity, String, Boolean> isSame = HashBasedTable.create();
    for (Entity entity : Entity.values()) {
      Map<String, Change> changed = requireNonNull(changes.get(entity));
      Set<String> ends = entity == Entity.VERTEX ? endIds : Set.of();
      reader.forEach(
          world,
          entity,
          Field.ID,
          Sets.union(changed.keySet(), ends),
          stored -> {
            Change change = changed.get(stored.id());
            if (change != null) {
              isSame.put(entity, stored.id(), writers.startsFrom(change, stored));
            }
            if (ends.contains(stored.id())) {
              endLabels.put(stored.id(), stored.label());
            }
          });
    }
    writes.forEach(
        write -> checkVersion(write, isSame.get(write.change().entity(), write.change().id())));
    writes.forEach(write -> checkEnds(write, endLabels));
  }

  /** Takes null if no row is stored. */
  private void checkVersion(Write write, @Nullable Boolean isSame) {
    Change change = write.change();
    Supplier<String> element = () -> change.entity().noun() + " " + Texts.quote(change.id());
    if (change.before() == null && isSame != null) {
      refuse(
          write,
          () ->
              new DorisGraphException(
                  ErrorCode.DUPLICATE_KEY,
                  "another transaction has added the " + element.get() + "; nothing was written",
                  // It was not there when this one looked, so an upsert that is run again will find
                  // it.
                  conflict("added it")));
    } else if (change.before() != null && (isSame == null || !isSame)) {
      refuse(
          write,
          () -> conflict((isSame == null ? "removed" : "changed") + " the " + element.get()));
    }
  }

  private void checkEnds(Write write, Map<String, String> storedLabels) {
    for (End end : newEnds(write.change())) {
      Change own = write.request().changeTo(world.name(), Entity.VERTEX, end.id());
      boolean isThere =
          own == null
              ? end.label().equals(storedLabels.get(end.id()))
              : own.after() != null && end.label().equals(own.after().label());
      if (!isThere) {
        refuse(
            write,
            () ->
                conflict(
                    "removed the vertex " + Texts.quote(end.id()) + ", which a new edge needs"));
      }
    }
  }

  private void checkEdgesOfRemovedVertices(List<Write> writes) {
    Map<String, Write> removals = new HashMap<>();
    for (Write write : writes) {
      if (write.change().removed().orElse(null) instanceof VertexRow vertex) {
        removals.put(vertex.id(), write);
      }
    }
    for (Field end : List.of(Field.SOURCE_ID, Field.TARGET_ID)) {
      reader.forEach(
          world,
          Entity.EDGE,
          end,
          removals.keySet(),
          edge -> {
            Write removal = requireNonNull(removals.get((String) edge.get(end)));
            Change own = removal.request().changeTo(world.name(), Entity.EDGE, edge.id());
            if (own == null || own.removed().isEmpty()) {
              refuse(
                  removal,
                  () ->
                      conflict(
                          "added the edge "
                              + Texts.quote(edge.id())
                              + " to a vertex that this one removes"));
            }
          });
    }
  }

  private void refuse(Write write, Supplier<DorisGraphException> reason) {
    refusals.computeIfAbsent(write.request(), first -> reason.get());
  }

  private static List<End> newEnds(Change change) {
    return change.added().orElse(null) instanceof EdgeRow edge
        ? List.of(edge.source(), edge.target())
        : List.of();
  }

  static DorisGraphException conflict(String action) {
    return new DorisGraphException(
        ErrorCode.WRITE_CONFLICT,
        "another transaction has " + action + "; nothing was written, so run this one again");
  }
}

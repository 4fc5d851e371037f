package io.dorisgraph.internal.graphindex;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.dorisgraph.internal.cancel.Interrupts;
import io.dorisgraph.internal.store.Store;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/** Builds, compacts and evicts the parts of all worlds, one at a time and within one budget. */
final class IndexBuilder {
  /** A part that was used within this time does not make room for another. */
  private static final Duration IN_USE = Duration.ofMinutes(1);

  /** How long a part that could not be built is not tried again. */
  private static final Duration REFUSAL = Duration.ofMinutes(5);

  private static final int MAX_REFUSALS = 10_000;

  /** Of one world. */
  record Part(String world, IndexPart part) {}

  private final Store store;
  private final WorldIndexes indexes;
  private final long budget;
  private final ReentrantLock lock = new ReentrantLock();
  private final Cache<Part, String> refusals =
      Caffeine.newBuilder()
          .maximumSize(MAX_REFUSALS)
          .expireAfterWrite(REFUSAL)
          .executor(Runnable::run)
          .build();

  IndexBuilder(Store store, WorldIndexes indexes) {
    this.store = store;
    this.indexes = indexes;
    this.budget = store.resources().memory().indexBytes();
  }

  /** Why one of the parts is not going to be built, if so. */
  Optional<String> refusal(String world, Collection<IndexPart> parts) {
    return parts.stream()
        .flatMap(part -> Stream.ofNullable(refusals.getIfPresent(new Part(world, part))))
        .findFirst();
  }

  /** Builds the parts that are missing, unless one of them is refused. */
  void build(String world, Collection<IndexPart> parts) {
    exclusively(
        () -> {
          WorldIndex index;
          try {
            index = indexes.open(world);
          } catch (NotIndexable e) {
            refuse(world, IndexPart.VERTICES, e, parts);
            return;
          }
          index.noteUse(parts);
          for (boolean advances = true; advances && refusal(world, parts).isEmpty(); ) {
            Snapshot before = index.snapshot();
            List<IndexPart> next = next(before, parts);
            if (!next.isEmpty()) {
              readOrRefuse(index, next, parts);
            }
            advances = !next.isEmpty() && !index.isDropped() && index.snapshot() != before;
          }
        });
  }

  /** Of several parts that cannot be built together, it tries the first alone. */
  private void readOrRefuse(WorldIndex index, List<IndexPart> next, Collection<IndexPart> wanted) {
    try {
      read(index, next);
    } catch (NotIndexable e) {
      if (next.size() == 1) {
        refuse(index.name(), next.get(0), e, wanted);
      } else {
        readOrRefuse(index, next.subList(0, 1), wanted);
      }
    }
  }

  private void refuse(
      String world, IndexPart part, NotIndexable cause, Collection<IndexPart> wanted) {
    String reason = "the graph index does not hold " + part + ": " + cause.getMessage();
    refusals.put(new Part(world, part), reason);
    if (wanted.contains(part.withLabel(""))) {
      refusals.put(new Part(world, part.withLabel("")), reason);
    }
  }

  boolean needsMaintenance() {
    return bytes() > budget
        || indexes.all().stream()
            .map(WorldIndex::snapshot)
            .anyMatch(snapshot -> snapshot != null && snapshot.needsCompaction());
  }

  /** Folds changes into the arrays, and evicts what commits have made too much. */
  void maintain() {
    exclusively(
        () -> {
          for (WorldIndex index : indexes.all()) {
            Snapshot snapshot = index.snapshot();
            if (snapshot != null && snapshot.isMostlyGarbage()) {
              indexes.forget(index);
            } else if (snapshot != null && snapshot.needsCompaction()) {
              index.rebuild(latest -> requireNonNull(latest).compacted(), () -> true);
            }
          }
          while (bytes() > budget && evictOldest(Duration.ZERO)) {
            Interrupts.check();
          }
        });
  }

  long bytes() {
    return indexes.all().stream().mapToLong(WorldIndex::bytes).sum();
  }

  /**
   * The missing parts that one read gives: the structure of some tables, or some properties of one.
   */
  private static List<IndexPart> next(@Nullable Snapshot snapshot, Collection<IndexPart> parts) {
    if (snapshot == null) {
      return List.of(IndexPart.VERTICES);
    }
    List<IndexPart> tables =
        parts.stream()
            .map(IndexPart::table)
            .filter(table -> !snapshot.has(table))
            .distinct()
            .toList();
    if (!tables.isEmpty()) {
      return tables;
    }
    List<IndexPart> missing =
        parts.stream()
            .flatMap(
                part ->
                    part.isOfAllEdges()
                        ? snapshot.edges(Set.of()).stream()
                            .map(table -> part.withLabel(table.label()))
                        : Stream.of(part))
            .filter(part -> !snapshot.has(part))
            .distinct()
            .toList();
    return missing.stream().filter(part -> part.table().equals(missing.get(0).table())).toList();
  }

  /** If the parts do not fit, it evicts all that are not in use, and tries once more. */
  private void read(WorldIndex index, List<IndexPart> parts) {
    try {
      readWithinBudget(index, parts);
    } catch (NotIndexable.MissingEnd e) {
      indexes.refresh(index, false);
      Snapshot latest = index.snapshot();
      if (latest != null && !latest.vertices().has(e.end())) {
        throw e;
      }
    } catch (NotIndexable.TooLarge e) {
      long before = bytes();
      while (evictOldest(IN_USE)) {
        Interrupts.check();
      }
      if (bytes() >= before) {
        throw e;
      }
      readWithinBudget(index, parts);
    }
  }

  private void readWithinBudget(WorldIndex index, List<IndexPart> parts) {
    PartReader reader = new PartReader(store, index.name(), budget - bytes());
    IndexPart first = parts.get(0);
    index.rebuild(
        base -> {
          Snapshot made;
          if (base == null) {
            made = reader.readVertices();
          } else if (first.kind() == IndexPart.Kind.STRUCTURE) {
            made = reader.readEdges(base, parts);
          } else {
            made = reader.readProperties(base, first.table(), parts);
          }
          if (made.bytes() - (base == null ? 0 : base.bytes()) > reader.room()) {
            throw new NotIndexable.TooLarge();
          }
          indexes.refresh(index, false);
          return made;
        },
        store.commits()::isSettled);
  }

  /** Evicts the part that was used longest ago, if that is at least so long. */
  private boolean evictOldest(Duration idle) {
    WorldIndex owner = null;
    IndexPart oldest = null;
    long oldestUse = System.nanoTime() - idle.toNanos();
    for (WorldIndex index : indexes.all()) {
      Snapshot snapshot = index.snapshot();
      for (IndexPart part : snapshot == null ? List.<IndexPart>of() : snapshot.parts()) {
        if (index.lastUse(part) - oldestUse < 0) {
          owner = index;
          oldest = part;
          oldestUse = index.lastUse(part);
        }
      }
    }
    if (owner != null && oldest != null) {
      evict(owner, oldest);
    }
    return owner != null;
  }

  void evict(WorldIndex index, IndexPart part) {
    exclusively(
        () -> {
          if (part.equals(IndexPart.VERTICES)) {
            indexes.forget(index);
          } else {
            index.rebuild(latest -> requireNonNull(latest).without(part), () -> true);
          }
        });
  }

  private void exclusively(Runnable work) {
    try {
      lock.lockInterruptibly();
    } catch (InterruptedException e) {
      throw new TraversalInterruptedException();
    }
    try {
      work.run();
    } finally {
      lock.unlock();
    }
  }
}

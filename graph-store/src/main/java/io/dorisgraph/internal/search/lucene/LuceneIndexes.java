package io.dorisgraph.internal.search.lucene;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.index.SearchIndex;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.sql.connection.Failures;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.store.catalog.IndexCatalog;
import io.dorisgraph.internal.store.catalog.WorldCatalog;
import io.dorisgraph.internal.util.Futures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.apache.lucene.util.IOUtils;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The Lucene indexes of a database. A root's serves its forks too. */
public final class LuceneIndexes implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LuceneIndexes.class);

  /** Begins the name of a folder whose index reads a column, and so needs no row in the catalog. */
  private static final String COLUMN = "column-";

  private final Tables tables;
  private final WorldCatalog worlds;
  private final IndexCatalog indexes;
  private final BiFunction<SearchIndex, World, DocumentSource> sources;
  private final Function<SearchIndex, DigestSync> syncs;
  private final Map<String, LuceneIndex> open = new HashMap<>();
  private final Executor updaters;
  private boolean closed;
  private @Nullable Path folder;

  public LuceneIndexes(
      Tables tables,
      WorldCatalog worlds,
      IndexCatalog indexes,
      BiFunction<SearchIndex, World, DocumentSource> sources,
      Function<SearchIndex, DigestSync> syncs,
      Executor updaters) {
    this.updaters = updaters;
    this.tables = tables;
    this.worlds = worlds;
    this.indexes = indexes;
    this.sources = sources;
    this.syncs = syncs;
    this.folder = tables.searchFolder().orElse(null);
  }

  /** A view with every commit so far. If the wait is interrupted, the update goes on. */
  public LuceneIndex.View view(SearchIndex index, World world) throws IOException {
    return view(index, world, SyncRequirement.asOfNow());
  }

  public LuceneIndex.View view(SearchIndex index, World world, SyncRequirement wanted)
      throws IOException {
    LuceneIndex lucene = lucene(index, world);
    SyncRequirement needed = leaveToBackground(lucene, wanted);
    Optional<LuceneIndex.View> current = lucene.current(needed);
    if (current.isPresent()) {
      return current.get();
    }
    CompletableFuture<LuceneIndex.View> update = update(lucene, needed, false, count -> {});
    try {
      return await(update);
    } catch (TraversalInterruptedException e) {
      var unused = update.thenAccept(IOUtils::closeWhileHandlingException);
      throw e;
    }
  }

  /** Waits until the index is whole, whatever happens. */
  public void build(SearchIndex index, World world, boolean afresh, IntConsumer listener)
      throws IOException {
    Futures.join(update(lucene(index, world), SyncRequirement.asOfNow(), afresh, listener)).close();
  }

  /** Removes the indexes that no world reads any more. */
  public synchronized void prune() {
    if (folder == null || !Files.isDirectory(folder)) {
      return;
    }
    try {
      Set<String> used = usedPrefixes();
      for (Path path : MoreFiles.listFiles(folder)) {
        String name = path.getFileName().toString();
        if (used.stream().noneMatch(name::startsWith)) {
          Optional.ofNullable(open.remove(name)).ifPresent(LuceneIndex::close);
          MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
        }
      }
    } catch (IOException | DorisGraphException e) {
      // A world may be dropped meanwhile. Whoever drops it prunes again.
      LOG.warn("Files that no search index needs are left in {}: {}", folder, e.toString());
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    open.values().forEach(LuceneIndex::close);
    open.clear();
    if (tables.searchFolder().isEmpty() && folder != null) {
      try {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
      } catch (IOException e) {
        LOG.debug("{} was left behind", folder, e);
      }
    }
  }

  public static World root(World world) {
    return World.root(world.lineage().get(0).name());
  }

  /** Returns what the search still needs of an update. One that insists waits for the sync. */
  private SyncRequirement leaveToBackground(LuceneIndex lucene, SyncRequirement needed) {
    while (true) {
      Optional<CompletableFuture<Void>> sync = lucene.compareIfLarge(needed, updaters);
      if (sync.isEmpty()) {
        return needed;
      } else if (needed.demand() != SyncRequirement.Demand.COMPLETE) {
        return needed.lenient();
      }
      await(sync.get());
    }
  }

  @CanIgnoreReturnValue
  private static <R> R await(CompletableFuture<R> work) {
    try {
      work.get();
    } catch (InterruptedException e) {
      throw new TraversalInterruptedException();
    } catch (ExecutionException e) {
      // The join below throws its cause.
    }
    return Futures.join(work);
  }

  private Set<String> usedPrefixes() {
    Set<String> used = new HashSet<>();
    for (WorldEntry entry : worlds.all()) {
      World world = worlds.present(entry.name());
      used.add(COLUMN + lineage(world));
      for (SearchIndex index : indexes.of(entry.name(), SearchIndex.class)) {
        used.addAll(List.of(prefix(index, world), prefix(index, root(world))));
      }
    }
    return used;
  }

  private CompletableFuture<LuceneIndex.View> update(
      LuceneIndex lucene, SyncRequirement needed, boolean afresh, IntConsumer listener) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return lucene.update(needed, afresh, listener);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        updaters);
  }

  private synchronized LuceneIndex lucene(SearchIndex index, World world) throws IOException {
    if (closed) {
      throw Failures.closed();
    }
    String name = prefix(index, world) + (index.readsColumn() ? "-" + index.fingerprint() : "");
    LuceneIndex lucene = open.get(name);
    if (lucene == null) {
      folder = folder == null ? Files.createTempDirectory("dorisgraph-search") : folder;
      lucene =
          new LuceneIndex(
              folder.resolve(name),
              sources.apply(index, world),
              tables.writers().logsEveryWrite() ? null : syncs.apply(index));
      open.put(name, lucene);
    }
    return lucene;
  }

  private String prefix(SearchIndex index, World world) {
    return (index.readsColumn() ? COLUMN : index.fingerprint() + "-") + lineage(world);
  }

  /** Changes when a world is detached, or another takes its name. */
  private String lineage(World world) {
    Hasher hasher = Hashing.murmur3_128().newHasher();
    world
        .lineage()
        .forEach(
            each -> hasher.putUnencodedChars(each.name()).putLong(worlds.get(each.name()).born()));
    return hasher.hash().toString();
  }
}

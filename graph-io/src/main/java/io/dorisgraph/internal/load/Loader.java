package io.dorisgraph.internal.load;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.input.BadRow;
import io.dorisgraph.internal.input.InputFile;
import io.dorisgraph.internal.input.ParsedElement;
import io.dorisgraph.internal.input.RawRecord;
import io.dorisgraph.internal.input.Sources;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.load.BulkLoad;
import io.dorisgraph.internal.store.load.LoadPolicy;
import io.dorisgraph.internal.value.Attributes;
import java.nio.file.Path;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** Loads files into a world as one commit. They stream, and may be given in any order. */
public final class Loader {
  /** Hears how a load is going. */
  public interface Listener {
    Listener NONE = new Listener() {};

    /** Something that a user should know, as a sentence. */
    default void notice(String text) {}

    default void read(long bytes, long totalBytes) {}

    default void parsed(InputFile file, ParsedElement element) {}

    /** All has been read, and is now being checked and written. */
    default void committing() {}

    /** The load adds this many vertices that only its edges name. */
    default void createdEnds(long count) {}
  }

  private final BulkLoad load;
  private final LoadOptions options;
  private final Listener listener;
  private long bytes;
  private long entries;
  private boolean hasVertices;

  private Loader(BulkLoad load, LoadOptions options, Listener listener) {
    this.load = load;
    this.options = options;
    this.listener = listener;
  }

  /** Loads the files, and those in the folders, or none of them. The world is made if need be. */
  @CanIgnoreReturnValue
  public static BulkLoad.Outcome load(
      Store store, String world, List<Path> paths, Listener listener) {
    return load(store, world, paths, LoadOptions.DEFAULT, listener);
  }

  @CanIgnoreReturnValue
  public static BulkLoad.Outcome load(
      Store store, String world, List<Path> paths, LoadOptions options, Listener listener) {
    store.catchUp();
    Sources sources = new Sources(paths, options.reading(), store.keys(world), listener::notice);
    try (BulkLoad load = store.newLoad(world)) {
      Loader loader = new Loader(load, options, listener);
      loader.read(sources.all());
      sources.checkFlags();
      EntryLocator locator = new EntryLocator(sources.all());
      Path rejects = options.rejects();
      LoadPolicy policy =
          new LoadPolicy(
              options.onDuplicate(),
              options.dryRun(),
              rejects == null ? null : new RejectsFile(rejects, locator)::write);
      listener.committing();
      if (loader.createsEnds(locator)) {
        listener.createdEnds(load.addMissingEnds(Vertex.DEFAULT_LABEL, policy));
      }
      return load.publish(locator, policy);
    }
  }

  /** Where files or the world list the vertices, an end that is not among them is a mistake. */
  private boolean createsEnds(EntryLocator locator) {
    List<InputFile.Holds> files = locator.files().stream().map(InputFile::holds).toList();
    return switch (options.onMissingEnd()) {
      case AUTO ->
          !hasVertices
              && !files.contains(InputFile.Holds.VERTICES)
              && (!files.contains(InputFile.Holds.EDGES) || !load.worldHasVertices());
      case CREATE -> true;
      case FAIL -> false;
    };
  }

  private void read(List<InputFile> files) {
    long totalBytes = files.stream().mapToLong(file -> file.path().toFile().length()).sum();
    for (int i = 0; i < files.size(); i++) {
      int index = i;
      InputFile file = files.get(index);
      entries = 0;
      file.read(
          entry -> add(file, index, entry),
          count -> {
            bytes += count;
            listener.read(bytes, totalBytes);
          });
    }
  }

  private void add(InputFile file, int index, RawRecord entry) {
    if (Thread.interrupted()) {
      throw new TraversalInterruptedException();
    }
    try {
      listener.parsed(file, stage(entry, index));
    } catch (BadRow e) {
      if (options.rejects() == null) {
        throw e.at(file.path() + ", " + entry.place());
      }
      load.reject(new Origin(index, entries, false).number(), e.reason());
    }
    entries++;
  }

  private ParsedElement stage(RawRecord entry, int file) {
    try {
      ParsedElement element = entry.parser().get();
      long origin = new Origin(file, entries, element.namesLabel()).number();
      Attributes attributes = Attributes.of(element.properties());
      ParsedElement.Ends ends = element.ends();
      if (ends == null) {
        hasVertices = true;
        load.addVertex(requireNonNull(element.id()), element.label(), attributes, origin);
      } else {
        load.addEdge(element.id(), element.label(), ends.from(), ends.to(), attributes, origin);
      }
      return element;
    } catch (DorisGraphException e) {
      // A failure of the engine's that passes for the row's is thrown again at the end.
      boolean ofThisRow =
          e.code() == ErrorCode.LIMIT_EXCEEDED || e.code() == ErrorCode.INVALID_ARGUMENT;
      throw ofThisRow ? new BadRow(e.code(), null, e.detail()) : e;
    }
  }
}

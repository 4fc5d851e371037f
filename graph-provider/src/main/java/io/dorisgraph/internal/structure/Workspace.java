package io.dorisgraph.internal.structure;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import io.dorisgraph.access.Role;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.cancel.Interrupts;
import io.dorisgraph.internal.columnar.DuckDbBatches;
import io.dorisgraph.internal.context.Caller;
import io.dorisgraph.internal.context.QueryContext;
import io.dorisgraph.internal.metadata.KeySummary;
import io.dorisgraph.internal.metadata.WorldEntry;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.read.ElementCursor;
import io.dorisgraph.internal.store.transaction.Buffer;
import io.dorisgraph.internal.value.Ids;
import io.dorisgraph.internal.worlds.AsOf;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.jspecify.annotations.Nullable;

/**
 * A world as one caller's transaction sees it: the committed rows, overlaid with the transaction's
 * own changes. The transaction is that of the calling thread.
 */
public final class Workspace {
  private static final int MAX_IDS_AT_ONCE = 2_000;

  final Database database;
  private final WorldGraph graph;
  private final DorisTransaction transaction;
  private final Prefetcher prefetcher;
  private final QueryContext context;
  private final WorldAt at;

  /** False for the graph's default world, where it stands in for one that was not named. */
  private final boolean isNamed;

  /** Null unless it belongs to a traversal with a step such as {@code pageRank()}. */
  private final @Nullable ComputedProperties computed;

  /** The default world of a graph that is being opened. */
  Workspace(
      WorldGraph graph, Database database, DorisTransaction transaction, QueryContext context) {
    this.graph = graph;
    this.database = database;
    this.transaction = transaction;
    this.prefetcher = new Prefetcher(database, transaction::request);
    this.context = context;
    this.at = WorldAt.present(database.settings().world());
    this.isNamed = false;
    this.computed = null;
  }

  private Workspace(
      WorldGraph graph,
      Workspace base,
      QueryContext context,
      WorldAt at,
      boolean isNamed,
      @Nullable ComputedProperties computed) {
    this.graph = graph;
    this.database = base.database;
    this.transaction = base.transaction;
    this.prefetcher = base.prefetcher;
    this.context = context;
    this.at = at;
    this.isNamed = isNamed;
    this.computed = computed;
  }

  public static Workspace of(Graph graph) {
    return ((WorldGraph) graph).workspace;
  }

  public Graph graph() {
    return graph;
  }

  public Caller caller() {
    return context.caller();
  }

  /**
   * Notes a write that is about to be made outside the transaction, unless the request has been
   * cancelled.
   */
  public void beginLastingWrite() {
    checkIsPresent();
    if (context.isCancelled().getAsBoolean()) {
      Thread.currentThread().interrupt();
    }
    Interrupts.check();
    caller().noteLastingEffect();
  }

  /** See {@link QueryContext#deferCancel}. */
  public void endLastingWrite() {
    context.deferCancel().run();
  }

  /**
   * The same world for another request. Its graph, traversals and elements all carry the context.
   */
  public Workspace with(QueryContext other) {
    return derive(other, at, isNamed);
  }

  /** The same world, whose vertices also show these properties. */
  public Workspace with(ComputedProperties shown) {
    return derive(context, at, isNamed, shown);
  }

  /** A source with the same strategies, which can compile since it sees only stored properties. */
  public static GraphTraversalSource withoutComputedProperties(GraphTraversalSource g) {
    Workspace own = of(g.getGraph());
    return new GraphTraversalSource(
        own.derive(own.context, own.at, own.isNamed, null).graph, g.getStrategies());
  }

  /** Whether its vertices show properties that are in no table and no index. */
  public boolean hasComputedProperties() {
    return computed != null && !computed.isEmpty();
  }

  @Nullable ComputedProperties computed() {
    return computed;
  }

  /** See {@link QueryContext#progress}. */
  public void showProgress(String text) {
    context.progress().accept(text);
  }

  public String name() {
    return at.name();
  }

  public WorldAt at() {
    return at;
  }

  /** The present of a world of the same database, in the same transaction. */
  public Workspace inWorld(String world) {
    Caller caller = caller();
    caller.require(Role.READER, world);
    store().worlds().get(world, other -> caller.is(Role.READER, other));
    WorldAt present = WorldAt.present(world);
    return isAt(present) && !lacksName() ? this : derive(context, present, true);
  }

  /** The same world, in which every read sees the same snapshots of any lake tables. */
  public Workspace pinned() {
    WorldAt pinned = store().tables().pin(at);
    return pinned.equals(at) ? this : derive(context, pinned, isNamed, computed);
  }

  /** This world as it was, without the transaction's changes. */
  public Workspace asOf(AsOf point) {
    require(Role.READER);
    return derive(context, store().commitLog().locate(name(), point), true);
  }

  /** Refuses a request that may not work in this world in that role, or has not named it. */
  public void require(Role role) {
    checkIsNamed();
    caller().require(role, name());
  }

  public void checkIsPresent() {
    if (at.isPast()) {
      throw new DorisGraphException(
          ErrorCode.READ_ONLY,
          "the past cannot be changed; leave out the option 'asOf', and to fork or tag that point, give it to the service as the parameter 'asOf'");
    }
  }

  /** The transaction's changes. Asking for them opens it. */
  public Buffer buffer() {
    checkIsNamed();
    return transaction.buffer(at, caller());
  }

  /** Whom writes are attributed to. */
  public Author author() {
    String traceId = transaction.opened().traceId;
    return traceId == null ? caller().author() : new Author(caller().author().user(), traceId);
  }

  /** Commits the transaction, if the caller may still write to each world that it has changed. */
  public void commit() {
    transaction.commit(caller());
  }

  public KeySummary keys() {
    return store().keys(buffer());
  }

  /** The vertices' labels that join several. Those that other programs add later may be missing. */
  public Set<String> joinedLabels() {
    return store().joinedLabels().of(at, keys());
  }

  /**
   * At least those of them that hold all these keys. As a rule, the key summary tells without a
   * statement.
   */
  public Set<String> joinedLabelsWith(Set<String> held) {
    KeySummary keys = keys();
    return store().hasOnlyOwnRows() && held.stream().anyMatch(keys::knowsLabelsOf)
        ? keys.joinedLabels()
        : joinedLabels();
  }

  /** Whether the object is a vertex of this world, whose edges SQL can therefore find. */
  public boolean owns(@Nullable Object object) {
    return object instanceof DorisVertex vertex
        && vertex.workspace.store() == store()
        && vertex.workspace.isAt(at);
  }

  /** Whether the element is of this database, but of another world or time. */
  public boolean isFromElsewhere(Element element) {
    return element instanceof DorisElement own
        && own.workspace.store() == store()
        && !own.workspace.isAt(at);
  }

  /** To be taken just before a read. */
  public ReadTime readTime() {
    return readTime(store().clock().now());
  }

  /** For rows of an earlier moment that are known to be still current. */
  public ReadTime readTime(long moment) {
    return new ReadTime(moment, transaction.number());
  }

  /** Says what this thread is about to look up, until its transaction ends or it says otherwise. */
  public void expect(ExpectedKeys expectedKeys) {
    transaction.opened().expectedKeys = expectedKeys;
  }

  /** Reads the world without what this thread's transaction has written. */
  public <R> R asCommitted(Function<Workspace, R> reader) {
    return transaction.inSeparateTransaction(() -> reader.apply(this));
  }

  /** A statement as the caller may see it: without the names of ancestors that it may not read. */
  public String redact(String sql, GraphDialect dialect) {
    Caller caller = caller();
    String shown = sql;
    for (WorldEntry world : store().worlds().listed()) {
      String parent = world.parent();
      if (parent != null && !caller.is(Role.READER, parent)) {
        shown = shown.replace(dialect.textLiteral(parent), "'<hidden>'");
      }
    }
    return shown;
  }

  public String redact(String sql) {
    return redact(sql, store().dialect());
  }

  /** Whether its engine can give a result as batches of columns. */
  public boolean givesBatches() {
    return store().reads().givesBatches(DuckDbBatches.READER);
  }

  /** Frees the memory that prefetched rows take. */
  public void clearPrefetched() {
    prefetcher.clear();
  }

  /** Sets the trace id of the transaction's further writes. Null means the caller's own. */
  public void traceWrites(@Nullable String traceId) {
    transaction.opened().traceId = traceId;
  }

  public DorisTransaction transaction() {
    return transaction;
  }

  /** Refuses a request that must name its world, and has not. */
  void checkIsNamed() {
    if (!isNamed) {
      database.settings().defaultWorld();
    }
  }

  /** Whether it is that world at that time, whichever snapshots of lake tables either reads. */
  private boolean isAt(WorldAt other) {
    return at.commit() == other.commit() && at.name().equals(other.name());
  }

  private boolean lacksName() {
    return !isNamed && database.settings().worldRequired();
  }

  private Workspace derive(QueryContext other, WorldAt world, boolean named) {
    return derive(other, world, named, world.equals(at) ? computed : null);
  }

  private Workspace derive(
      QueryContext other, WorldAt world, boolean named, @Nullable ComputedProperties shown) {
    return new WorldGraph(face -> new Workspace(face, this, other, world, named, shown)).workspace;
  }

  Store store() {
    return database.store();
  }

  Prefetcher prefetcher() {
    return prefetcher;
  }

  /** The elements with these ids, in their order, or all elements if there are no ids. */
  public <E extends Element> Iterator<E> elements(Class<E> type, Object @Nullable [] ids) {
    Entity entity = type == Vertex.class ? Entity.VERTEX : Entity.EDGE;
    Buffer buffer = buffer();
    if (ids != null && ids.length == 0) {
      ReadTime readTime = readTime();
      ElementCursor cursor = store().elements().all(buffer.world(), entity);
      return new ElementStream<>(
          cursor, rows -> Lists.transform(new ElementBatch(this, readTime).all(rows), type::cast));
    }
    List<String> wanted = ids == null ? List.of() : IdArguments.of(entity, ids);
    if (wanted.size() == 1) {
      return find(entity, wanted.get(0)).map(type::cast).stream().iterator();
    }
    return Iterators.transform(
        Iterators.concat(
            Iterators.transform(
                Lists.partition(wanted, MAX_IDS_AT_ONCE).iterator(),
                some -> findAll(entity, some))),
        type::cast);
  }

  /** The id that the user gave for a new element, which must be free, or else a new one. */
  String newId(Entity entity, Object[] keyValues) {
    Optional<Object> given = ElementHelper.getIdValue(keyValues);
    if (given.isEmpty()) {
      return Ids.generate();
    }
    boolean vertex = entity == Entity.VERTEX;
    String id =
        Ids.forNewElement(
            given.get(),
            vertex
                ? Vertex.Exceptions::userSuppliedIdsOfThisTypeNotSupported
                : Edge.Exceptions::userSuppliedIdsOfThisTypeNotSupported);
    Optional<DorisElement> existing = find(entity, id);
    if (existing.isPresent()) {
      RuntimeException taken =
          vertex
              ? Graph.Exceptions.vertexWithIdAlreadyExists(id)
              : Graph.Exceptions.edgeWithIdAlreadyExists(id);
      if (existing.get().existingRow().commit() > transaction.opened().start.commit()) {
        // An upsert may have looked just before. This tells a server that another try can succeed.
        taken.addSuppressed(
            new DorisGraphException(ErrorCode.WRITE_CONFLICT, "it is newer than this transaction"));
      }
      throw taken;
    }
    return id;
  }

  void replace(@Nullable ElementRow current, @Nullable ElementRow next) {
    require(Role.WRITER);
    checkIsPresent();
    buffer().replace(current, next, author());
  }

  Optional<DorisElement> find(Entity entity, String id) {
    return find(entity, id, transaction.expectedKeys().prefetchBatch(id));
  }

  Optional<DorisElement> find(Entity entity, String id, PrefetchBatch prefetchBatch) {
    return find(entity, id, prefetchBatch, null);
  }

  /** Reads the elements as of one commit, and lays each one's own change over it in its turn. */
  private Iterator<DorisElement> findAll(Entity entity, List<String> ids) {
    Buffer buffer = buffer();
    List<String> stored =
        ids.stream().distinct().filter(id -> buffer.get(entity, id) == null).toList();
    Map<String, Prefetcher.Fetched> rows =
        stored.isEmpty() ? Map.of() : prefetcher.elements(at, entity, stored);
    PrefetchBatch prefetchBatch = new PrefetchBatch();
    ids.forEach(id -> prefetchBatch.add(entity, id));
    return ids.stream()
        .flatMap(id -> find(entity, id, prefetchBatch, rows.get(id)).stream())
        .iterator();
  }

  private Optional<DorisElement> find(
      Entity entity, String id, PrefetchBatch prefetchBatch, Prefetcher.@Nullable Fetched known) {
    Change own = buffer().get(entity, id);
    if (own != null) {
      return Optional.ofNullable(own.after())
          .map(row -> DorisElement.of(this, row, prefetchBatch, readTime()));
    }
    Prefetcher.Fetched fetched =
        known == null ? prefetcher.element(at, entity, id, prefetchBatch) : known;
    return fetched.rows().stream()
        .findFirst()
        .map(row -> DorisElement.of(this, row, prefetchBatch, readTime(fetched.moment())));
  }
}

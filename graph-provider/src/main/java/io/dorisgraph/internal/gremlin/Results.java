package io.dorisgraph.internal.gremlin;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import com.google.common.math.LongMath;
import io.dorisgraph.internal.gremlin.step.Steps;
import io.dorisgraph.internal.lowering.builder.LoopStatus;
import io.dorisgraph.internal.lowering.builder.LoweredQuery;
import io.dorisgraph.internal.lowering.shape.Container;
import io.dorisgraph.internal.lowering.shape.PathEntry;
import io.dorisgraph.internal.sql.connection.Cursor;
import io.dorisgraph.internal.sql.connection.Failures;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.store.read.Reads;
import io.dorisgraph.internal.structure.ElementBatch;
import io.dorisgraph.internal.structure.ReadTime;
import io.dorisgraph.internal.structure.Workspace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/** The rows of one statement, each read as the objects that a traverser passes through. */
final class Results extends AbstractIterator<Results.Result> implements AutoCloseable {

  /** A place on a path. TinkerPop takes its labels from the step that moves a traverser there. */
  private record Move(@Nullable Object object, Step<Object, Object> mover) {}

  /** One row. */
  record Result(int origin, List<Move> moves, long bulk) {
    @Nullable Object object() {
      return moves.get(moves.size() - 1).object();
    }
  }

  final LoweredQuery query;
  private final Workspace workspace;
  private final Traversal.Admin<?, ?> traversal;
  private final Map<Set<String>, Step<Object, Object>> movers = new HashMap<>();
  private final ReadTime readTime;
  final Cursor cursor;
  private Iterator<Result> batch = Collections.emptyIterator();

  Results(
      Traversal.Admin<?, ?> traversal, LoweredQuery query, Workspace workspace, Reads.Read read) {
    this.query = query;
    this.workspace = workspace;
    this.traversal = traversal;
    this.readTime = workspace.readTime(read.moment());
    this.cursor = read.cursor();
  }

  /** Whether the rows are the whole answer. It is known before any is taken. */
  LoopStatus loopStatus() {
    return cursor
        .first()
        .map(row -> LoopStatus.ofCode(row.integer(query.loopStatus())))
        .orElse(LoopStatus.COMPLETE);
  }

  /** The traversers of a fragment that starts its traversal. */
  Iterator<Traverser.Admin<Object>> asNewTraversers() {
    if (query.collected().isEmpty()) {
      return Iterators.transform(this, this::generate);
    }
    Container.Builder collection = query.collected().get().builder();
    forEachRemaining(
        member -> collection.adder().accept(member.moves().get(0).object(), member.bulk()));
    Move only = new Move(collection.result(), mover(query.entries().get(0).readLabels(Row.EMPTY)));
    return IteratorUtils.of(generate(new Result(0, List.of(only), 1)));
  }

  /** What becomes of a traverser that takes the way of a result. */
  Traverser.Admin<Object> follow(Traverser.Admin<Object> start, Result result) {
    Traverser.Admin<Object> traverser = move(start, result.moves());
    // Not the start's bulk: call() feeds its child a stand-in that has none, until it is split.
    traverser.setBulk(checked(LongMath.saturatedMultiply(traverser.bulk(), result.bulk())));
    return traverser;
  }

  @Override
  protected @Nullable Result computeNext() {
    if (!batch.hasNext()) {
      ElementBatch elements = new ElementBatch(workspace, readTime);
      batch = cursor.nextBatch().stream().map(row -> read(row, elements)).toList().iterator();
    }
    return batch.hasNext() ? batch.next() : endOfData();
  }

  @Override
  public void close() {
    cursor.close();
  }

  private Result read(Row row, ElementBatch elements) {
    List<Move> moves = new ArrayList<>(query.entries().size());
    for (PathEntry entry : query.entries()) {
      if (row.holds(entry.part().present())) {
        moves.add(new Move(entry.shape().read(row, elements), mover(entry.readLabels(row))));
      }
    }
    return new Result((int) row.integer(query.origin()), moves, checked(row.integer(query.bulk())));
  }

  private Step<Object, Object> mover(Set<String> labels) {
    return movers.computeIfAbsent(labels, unused -> Steps.withLabels(traversal, labels));
  }

  private Traverser.Admin<Object> generate(Result result) {
    Move first = result.moves().get(0);
    return move(
        traversal.getTraverserGenerator().generate(first.object(), first.mover(), result.bulk()),
        Iterables.skip(result.moves(), 1));
  }

  private static Traverser.Admin<Object> move(Traverser.Admin<Object> start, Iterable<Move> moves) {
    Traverser.Admin<Object> traverser = start;
    for (Move move : moves) {
      traverser = traverser.split(move.object(), move.mover());
    }
    return traverser;
  }

  private static long checked(long bulk) {
    if (bulk == Long.MAX_VALUE) {
      throw Failures.overflow(null);
    }
    return bulk;
  }
}

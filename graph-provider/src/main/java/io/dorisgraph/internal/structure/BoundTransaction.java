package io.dorisgraph.internal.structure;

import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.OptionsStrategy;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.jspecify.annotations.Nullable;

/**
 * The thread's transaction, whose {@code begin()} gives a source of one graph.
 *
 * @param options those of the source that it was asked of, or null if that is not known
 */
record BoundTransaction(Graph graph, @Nullable OptionsStrategy options) implements Transaction {
  @Override
  public <S extends TraversalSource> S begin(Class<S> type) {
    TraversalSource source =
        type == GraphTraversalSource.class ? graph.traversal() : graph.traversal(type);
    if (options == null) {
      own().checkNoWorldIsLost();
    }
    return type.cast(
        options == null || options.getOptions().isEmpty()
            ? source
            : source.withStrategies(options));
  }

  @Override
  public void open() {
    own().open();
  }

  @Override
  public void commit() {
    Workspace.of(graph).commit();
  }

  @Override
  public void rollback() {
    own().rollback();
  }

  @Override
  public boolean isOpen() {
    return own().isOpen();
  }

  @Override
  public void readWrite() {
    own().readWrite();
  }

  @Override
  public void close() {
    own().close();
  }

  @Override
  public Transaction onReadWrite(Consumer<Transaction> consumer) {
    own().onReadWrite(consumer);
    return this;
  }

  @Override
  public Transaction onClose(Consumer<Transaction> consumer) {
    own().onClose(consumer);
    return this;
  }

  @Override
  public void addTransactionListener(Consumer<Status> listener) {
    own().addTransactionListener(listener);
  }

  @Override
  public void removeTransactionListener(Consumer<Status> listener) {
    own().removeTransactionListener(listener);
  }

  @Override
  public void clearTransactionListeners() {
    own().clearTransactionListeners();
  }

  private DorisTransaction own() {
    return Workspace.of(graph).transaction();
  }
}

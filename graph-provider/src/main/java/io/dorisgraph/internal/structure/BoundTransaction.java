package io.dorisgraph.internal.structure;

import java.util.Optional;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.OptionsStrategy;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Transaction;

/**
 * The thread's transaction, whose {@code begin()} gives a source of one graph with these options.
 */
record BoundTransaction(Graph graph, Optional<OptionsStrategy> options) implements Transaction {
  @Override
  public <S extends TraversalSource> S begin(Class<S> type) {
    TraversalSource source =
        type == GraphTraversalSource.class ? graph.traversal() : graph.traversal(type);
    return type.cast(options.map(source::withStrategies).orElse(source));
  }

  @Override
  public void open() {
    own().open();
  }

  @Override
  public void commit() {
    own().commit();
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

  private Transaction own() {
    return Workspace.of(graph).transaction();
  }
}

package io.dorisgraph.internal.server.workbench;

import com.google.common.collect.Sets;
import io.dorisgraph.internal.language.StatementListener;
import io.dorisgraph.internal.structure.DorisTransaction;
import io.dorisgraph.internal.structure.TransactionState;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.jspecify.annotations.Nullable;

/** Notes a script's last traversal, and the worlds that it writes to. */
final class ScriptWatcher implements StatementListener, AutoCloseable {
  private final DorisTransaction transaction;
  private final Consumer<Transaction.Status> onEnd = this::noteEnd;
  private final Set<String> committed = new TreeSet<>();

  /** As they were before the current statement. A commit's listener can no longer see them. */
  private List<String> uncommitted = List.of();

  private Traversal.@Nullable Admin<?, ?> last;

  ScriptWatcher(DorisTransaction transaction) {
    this.transaction = transaction;
    transaction.addTransactionListener(onEnd);
  }

  @Override
  public void before(Traversal.@Nullable Admin<?, ?> traversal) {
    uncommitted = openWorlds();
    if (traversal != null) {
      last = traversal;
    }
  }

  Optional<Traversal.Admin<?, ?>> lastTraversal() {
    return Optional.ofNullable(last);
  }

  /** Those of the script's own commits, and of the one that ends its request. */
  Set<String> writtenWorlds() {
    return new TreeSet<>(Sets.union(committed, Set.copyOf(openWorlds())));
  }

  @Override
  public void close() {
    transaction.removeTransactionListener(onEnd);
  }

  private void noteEnd(Transaction.Status status) {
    if (status == Transaction.Status.COMMIT) {
      committed.addAll(uncommitted);
    }
  }

  private List<String> openWorlds() {
    return transaction.state().map(TransactionState::writtenWorlds).orElse(List.of());
  }
}

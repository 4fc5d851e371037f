package io.dorisgraph.internal.sql.connection.doris;

import com.google.common.reflect.AbstractInvocationHandler;
import com.google.common.reflect.Reflection;
import io.dorisgraph.internal.sql.connection.CancellableConnection;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Makes a {@link CancellableConnection} of the driver's connection, and reports its end. */
final class TrackedConnection extends AbstractInvocationHandler {
  private final Connection target;
  private final Runnable kill;
  private final Runnable whenEnded;
  private final AtomicBoolean ended = new AtomicBoolean();

  private TrackedConnection(Connection target, Runnable kill, Runnable whenEnded) {
    this.target = target;
    this.kill = kill;
    this.whenEnded = whenEnded;
  }

  /** A connection that is cancelled ends only once the kill has returned. */
  static CancellableConnection of(Connection target, Runnable kill, Runnable whenEnded) {
    return Reflection.newProxy(
        CancellableConnection.class, new TrackedConnection(target, kill, whenEnded));
  }

  @Override
  protected @Nullable Object handleInvocation(Object proxy, Method method, @Nullable Object[] args)
      throws Throwable {
    String name = method.getName();
    if (name.equals("cancel") && args[0] instanceof Executor killer) {
      cancel(killer);
      return null;
    }
    try {
      return method.invoke(target, args);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    } finally {
      if ((name.equals("close") || name.equals("abort")) && !ended.getAndSet(true)) {
        whenEnded.run();
      }
    }
  }

  private void cancel(Executor killer) throws SQLException {
    if (!ended.getAndSet(true)) {
      boolean handedOver = false;
      try {
        target.abort(Runnable::run);
        killer.execute(this::killAndEnd);
        handedOver = true;
      } finally {
        if (!handedOver) {
          whenEnded.run();
        }
      }
    }
  }

  private void killAndEnd() {
    try {
      kill.run();
    } finally {
      whenEnded.run();
    }
  }
}

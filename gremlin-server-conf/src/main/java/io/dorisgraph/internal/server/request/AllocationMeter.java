package io.dorisgraph.internal.server.request;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import org.jspecify.annotations.Nullable;

/**
 * Estimates how much heap a request holds, from what its thread has allocated. A request that
 * streams its results frees memory as it goes, so what it allocated before its last batch is
 * discounted.
 */
final class AllocationMeter {
  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
  private static final int DISCOUNT = 32;

  private volatile @Nullable Thread worker;
  private volatile long atStart;
  private volatile long atDelivery;

  void start() {
    atStart = THREADS.getCurrentThreadAllocatedBytes();
    atDelivery = atStart;
    worker = Thread.currentThread();
  }

  void noteDelivery() {
    atDelivery = THREADS.getCurrentThreadAllocatedBytes();
  }

  /** Any thread may ask. */
  long weight() {
    Thread running = worker;
    return running == null
        ? 0
        : THREADS.getThreadAllocatedBytes(running.getId())
            - atDelivery
            + (atDelivery - atStart) / DISCOUNT;
  }
}

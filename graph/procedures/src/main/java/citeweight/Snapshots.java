package citeweight;

import java.lang.ref.SoftReference;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Transaction;
import org.neo4j.kernel.api.KernelTransaction;
import org.neo4j.kernel.impl.coreapi.InternalTransaction;
import org.neo4j.kernel.internal.GraphDatabaseAPI;
import org.neo4j.procedure.TerminationGuard;
import org.neo4j.storageengine.api.TransactionIdStore;

/** Keeps the last snapshot until anything is committed to its database, or memory runs short. */
final class Snapshots {
    /** The user is part of it because Enterprise roles can hide parts of a graph. */
    private record Version(UUID database, String user, long transaction) {}

    private static final ReentrantLock LOCK = new ReentrantLock();
    private static SoftReference<Snapshot> kept = new SoftReference<>(null);
    private static Version keptVersion;

    private Snapshots() {}

    static Snapshot current(GraphDatabaseService database, Transaction transaction, TerminationGuard guard) {
        KernelTransaction kernel = ((InternalTransaction) transaction).kernelTransaction();
        if (kernel.dataRead().transactionStateHasChanges()) return read(transaction, guard);
        // Callers queue, so that a large graph is read once and not by all of them at the same time.
        while (!LOCK.tryLock()) {
            guard.check();
            LockSupport.parkNanos(1_000_000);
        }
        try {
            TransactionIdStore ids = ((GraphDatabaseAPI) database)
                    .getDependencyResolver()
                    .resolveDependency(TransactionIdStore.class);
            long applied = ids.getLastClosedTransactionId();
            long committed = ids.getLastCommittedTransactionId();
            Version version = new Version(
                    kernel.getDatabaseId(), kernel.subjectOrAnonymous().executingUser(), committed);
            if (!version.equals(keptVersion)) kept.clear();
            Snapshot snapshot = kept.get();
            if (snapshot == null) {
                snapshot = read(transaction, guard);
                // A commit that was still being applied may have been read only in part.
                if (applied == committed) kept = new SoftReference<>(snapshot);
                keptVersion = version;
            }
            return snapshot;
        } finally {
            LOCK.unlock();
        }
    }

    private static Snapshot read(Transaction transaction, TerminationGuard guard) {
        try (Store store = new Store(transaction)) {
            return new Snapshot(store, guard);
        }
    }
}

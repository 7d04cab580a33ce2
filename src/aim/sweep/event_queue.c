#include "aim/sweep/world.h"

// Node 1 is the final, the children of node n are 2n and 2n + 1, and item i plays from node count + i.
static void play(RtEventQueue *queue, size_t node) {
    int left = queue->winners[2 * node];
    int right = queue->winners[2 * node + 1];
    queue->winners[node] = queue->times[right] < queue->times[left] ? right : left;
}

RtEventQueue rt_event_queue_make(int count) {
    RtEventQueue queue = {rt_alloc(count, sizeof(double)), rt_alloc(2 * (size_t)count, sizeof(int)), count};
    for (int i = 0; i < count; i++) {
        queue.times[i] = INFINITY;
        queue.winners[count + i] = i;
    }
    for (int node = count - 1; node > 0; node--) {
        play(&queue, node);
    }
    return queue;
}

void rt_event_queue_free(RtEventQueue *queue) {
    free(queue->times);
    free(queue->winners);
}

void rt_event_queue_set(RtEventQueue *queue, int item, double time) {
    if (queue->times[item] == time) {
        return;
    }
    queue->times[item] = time;
    for (int node = (queue->count + item) / 2; node > 0; node /= 2) {
        play(queue, node);
    }
}

int rt_event_queue_first(const RtEventQueue *queue) {
    return queue->winners[1];
}

namespace Wayfold.Unity
{
    // What a snapshot holds of it, besides its row of the table.
    public sealed partial class WayfoldAgent
    {
        internal override void Keep(Ledger ledger)
        {
            ledger.Keep(ref m_AgentTypeID).Keep(ref m_BaseOffset).Keep(ref m_Speed).Keep(ref m_AngularSpeed)
                .Keep(ref m_Acceleration).Keep(ref m_StoppingDistance).Keep(ref m_AutoBraking).Keep(ref m_Movement)
                .Keep(ref m_TurningRadius).Keep(ref m_PivotSpeed).Keep(ref m_SprintRatio).Keep(ref m_SprintLimit)
                .Keep(ref m_Radius).Keep(ref m_Height).Keep(ref m_ObstacleAvoidanceType).Keep(ref m_AvoidancePriority)
                .Keep(ref m_AvoidanceLayers).Keep(ref m_AvoidedLayers).Keep(ref m_Locked)
                .Keep(ref m_AutoTraverseOffMeshLink).Keep(ref m_AreaMask).Keep(ref m_SearchBudget)
                .Keep(ref m_AutoRepath).Keep(ref m_UpdatePosition).Keep(ref m_UpdateRotation).Keep(ref m_UpdateUpAxis)
                .Keep(ref m_DriveRigidbody).Keep(ref m_Traction).Keep(ref m_KeepRadiusFromWalls).Keep(ref m_Reroute).Keep(ref m_Detail);
            ledger.Keep(ref row).Keep(ref handle).Keep(ref home).Keep(ref lostHome).Keep(ref drive).KeepArray(ref ownCosts)
                .Keep(ref query).Keep(ref filterChangedInStep);
            ledger.Keep(ref stopped).Keep(ref quarry).Keep(ref flowField).Keep(ref hasKeptOrder).Keep(ref keptGoal).Keep(ref keptLoops)
                .Keep(ref keptRoute).Keep(ref quarryAgent).Keep(ref chasedId).Keep(ref followedId).Keep(ref isCutShort)
                .Keep(ref isPathGiven);
            if (ledger.IsReading && row >= 0 && IsLive)
            {
                PutTransformBack();
            }
        }

        // What was written is read back, or a parent's rounding would count as a move.
        private void PutTransformBack()
        {
            ref Placement placement = ref Placement;
            if (placement.Has(Coupling.WritesPosition))
            {
                transform.position = placement.Position;
                placement.Position = transform.position;
            }

            if (placement.Has(Coupling.WritesRotation))
            {
                transform.rotation = placement.Rotation;
                placement.Rotation = transform.rotation;
            }
        }
    }
}
